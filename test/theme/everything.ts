// A conversation that holds one of everything that the chat can draw.

const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

export const MARKDOWN = `## Tea

A [link](https://example.test), \`code\`, <mark>a mark</mark>, <kbd>Esc</kbd> and $r^2$.[^1]

> A quote

- [x] Boil

| Tea | Time |
|---|--:|
| Sencha | 1 |

\`\`\`ts
// A comment
class Pot { pour(cups: number) { return fill('tea', 2); } }
\`\`\`

\`\`\`chart
1 2
\`\`\`

<details><summary>More</summary>

Inside.

</details>

![A leaf](https://example.test/leaf.png) ![A dot](/test/theme/dot.png)

[^1]: A footnote.`;

const line = (kind, text, oldLine, newLine) => ({ kind, text, oldLine, newLine });

export const DIFF = {
  path: 'src/tax.js',
  lines: [
    line('context', '// Tax', 1, 1),
    line('del', 'const rate = 0.2;', 2),
    line('add', 'const rate = 0.21;', undefined, 2),
  ],
};

const tool = (name, state, more) => ({
  type: 'tool',
  callId: name,
  name,
  state,
  argsText: '{"path":"a.js","lines":[1,true,null]}',
  ...more,
});

const message = (id, role, parts, more) => ({
  id,
  role,
  parts: parts.map((part, i) => ({ id: id + i, ...part })),
  ...more,
});

export const QUESTION = message('q', 'user', [
  { type: 'attachment', name: 'dot.png', mediaType: 'image/png', url: PIXEL },
  { type: 'attachment', name: 'notes.txt', mediaType: 'text/plain', text: 'Notes' },
  { type: 'text', text: 'A question' },
]);

export const WORDS = message(
  'w',
  'assistant',
  [
    { type: 'reasoning', text: 'Some thought.', startedAt: 0, endedAt: 1500 },
    { type: 'text', text: MARKDOWN },
    { type: 'source', url: 'https://example.test/tea', title: 'On tea' },
  ],
  { status: 'done', usage: { input: 1200, output: 34 }, otherVersions: [{ message: message('v', 'assistant', []) }] },
);

export const TOOLS = message(
  't',
  'assistant',
  [
    tool('read', 'done', { output: { size: 3, text: '\u001b[31mred\u001b[0m\nplain' }, startedAt: 0, endedAt: 40 }),
    tool('write', 'done', { diff: DIFF }),
    tool('lint', 'failed', { error: 'It broke.' }),
    tool('pay', 'rejected', {
      approval: { id: 'a', argsText: '{}', choices: [], status: 'decided', decision: { type: 'reject', note: 'No' } },
    }),
    ...['info', 'warn', 'error', 'success'].map((level) => ({ type: 'notice', level, text: `A notice: ${level}` })),
    { type: 'error', code: 'server', message: 'The cause.' },
  ],
  { status: 'failed' },
);

export const APPROVAL = { id: 'a', toolCallId: 'c', name: 'book', args: { boat: 'Marigold', nights: 3, power: true } };
