import assert from 'node:assert/strict';
import { test } from 'node:test';
import { marked } from 'marked';
import { toMarkdown } from '../../src/elements/conversations/to-markdown.ts';
import { chatLabels } from '../../src/i18n/en/chat.ts';
import { toolLabels } from '../../src/i18n/en/tools.ts';
import { transcriptLabels } from '../../src/i18n/en/transcript.ts';

const labels = { ...chatLabels, ...toolLabels, ...transcriptLabels };
const says = (role, text) => ({ role, parts: [{ type: 'text', text }] });

test("A reply keeps its Markdown, and the visitor's words stay words", () => {
  const reply =
    'Use `Vec<T>`, see [docs](https://example.test).\n\n- **a** `<b>`\n\n| a |\n|---|\n| `<i>` |\n\n```html\n<p>\n```';
  assert.equal(
    toMarkdown(
      'Plan',
      [says('system', 'secret'), says('user', 'Hello!'), says('assistant', reply), says('user', '# *x*')],
      labels,
    ),
    `# Plan\n\n## You\n\nHello!\n\n## Assistant\n\n${reply}\n\n## You\n\n\`\`\`\n# *x*\n\`\`\`\n`,
  );
});

test('No text becomes HTML, an image or a script link, or swallows what follows', () => {
  for (const text of [
    '<img src=x onerror=alert(1)>',
    'a <script>alert(1)</script>',
    '> - ![c](https://example.test/c.png)',
    '![c][r]\n\n[r]: https://example.test/c.png',
    '[x](javascript:alert(1))',
    '[x][r]\n\n[r]: javascript:alert(1)',
    '<javascript:alert(1)>',
    '| a |\n|---|\n| <img src=x> |',
    '```js\nopen',
    'a\r```\r<img src=x>',
    '<!-- open',
  ]) {
    const parts = [
      { type: 'reasoning', text },
      { type: 'tool', name: text, state: 'done', argsText: text, output: text },
      { type: 'attachment', name: text, mediaType: text, text },
      { type: 'source', title: text, url: text },
      { type: 'error', code: 'server', message: text },
    ];
    const messages = [says('user', text), says('assistant', text), { role: 'assistant', parts }, says('user', 'End')];
    const page = marked.parse(toMarkdown(text, messages, labels));
    assert.doesNotMatch(page, /<(img|script|!--)|href="javascript/, text);
    assert.match(page, /<h2>You<\/h2>\n<p>End<\/p>\n$/, text);
  }
});
