// Generates Markdown, well formed and not, for property tests.
import fc from 'fast-check';

const joined = (part, separator, maxLength) =>
  fc.array(part, { minLength: 1, maxLength, size: 'max' }).map((parts) => parts.join(separator));

const SPANS = [
  ...['word', 'two words.', 'snake_case', '6 * 7', '**bold**', '*em*', '***both***', '_em_', '~~gone~~', '1~2'],
  ...['`a|b`', '[text](/url "title")', '[ref]', '[text][ref]', '![alt](/a.png)', 'https://a.test/b', 'a@b.test'],
  ...['$12', '$x^2$', '\\(a_b\\)', '<kbd>K</kbd>', '<br>', 'Vec<T>', '&amp;', '&copy;', '\\*', '[^1]', '[^b]'],
  ...['**期限：**七天', '茶🍵'],
];
const STRAY = ['**', '*', '_', '`', '[', '](', ')', '$', '$$', '<', '\\', '|', '<sub>', '\n', '  \n', '\t', '\n    '];

const text = (spans) => joined(fc.constantFrom(...spans), ' ', 6);
const indent = (source, first, rest) => first + source.replaceAll('\n', `\n${rest}`);

function documentsOf(spans, oddBlocks, gaps) {
  const line = text(spans);
  const gap = fc.constantFrom(...gaps);
  const sequence = (block, maxLength) =>
    fc
      .array(fc.tuple(block, gap), { minLength: 1, maxLength, size: 'max' })
      .map((pairs) => pairs.flat().slice(0, -1).join(''));
  const codeLine = fc.constantFrom('const a = f(1);', '', '  /* open', 'shut */', '`', '- no item', '| a |');
  const leaf = fc.oneof(
    joined(line, '\n', 3),
    line.map((title) => `## ${title}`),
    line.map((title) => `${title}\n===`),
    fc.tuple(fc.constantFrom('js', ''), joined(codeLine, '\n', 30)).map(([name, code]) => `~~~${name}\n${code}\n~~~`),
    joined(
      fc.tuple(line, line).map(([a, b]) => `| ${a} | ${b} |`),
      '\n',
      12,
    ).map((rows) => `| a | b |\n|:--|--:|\n${rows}`),
    fc.constantFrom('***', '$$\na\n=\nb\n$$', '[ref]: /late "title"', '[^1]: A *note*.', ...oddBlocks),
  );
  const around = (block) => {
    const content = sequence(block, 2);
    const items = fc.array(content, { minLength: 1, maxLength: 5 });
    const list = fc
      .tuple(items, fc.constantFrom('- ', '* ', '1. ', '7)  '), fc.constantFrom('\n', '\n\n'))
      .map(([all, marker, between]) =>
        all.map((item) => indent(item, marker, ' '.repeat(marker.length))).join(between),
      );
    return fc.oneof(
      { arbitrary: leaf, weight: 3 },
      { arbitrary: list, weight: 3 },
      content.map((quote) => indent(quote, '> ', '> ')),
      content.map((inside) => `<details>\n<summary>More</summary>\n\n${inside}\n\n</details>`),
    );
  };
  return sequence(around(around(leaf)), 4);
}

export const tidyDocuments = documentsOf(SPANS, [], ['\n\n']);

export const untidyDocuments = fc
  .tuple(
    fc.constantFrom('', '', '<think>weigh *it*</think>'),
    documentsOf([...SPANS, ...STRAY], ['```', '    code', '-', '---', '</details>', '\\[', '<div>'], ['\n\n', '\n']),
    fc.constantFrom('\n', '\n', '\r\n', '\r'),
  )
  .map(([thought, body, newline]) => (thought + body).replaceAll('\n', newline));

export const SEED = 20240611;
