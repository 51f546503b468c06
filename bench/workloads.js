// Seeded Markdown. Every reply ends with END, so that the harness can see it land.
export const END = 'Endofreply';

const ENGLISH = (
  'the and for with that from this into when each agent stream token render message widget layout ' +
  'buffer request answer context value client server result window update cache frame event option simple quickly'
).split(' ');
const CHINESE = (
  '我们 可以 通过 使用 这个 模型 消息 渲染 请求 回答 上下文 客户端 服务器 结果 窗口 更新 ' +
  '缓存 事件 选项 简单 快速 如果 然后 需要 数据 页面 用户 工具 调用 返回 处理 显示'
).split(' ');

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function writer(seed, { vocabulary = ENGLISH, space = ' ', stop = '.' } = {}) {
  const int = (below) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % below;
  const word = () => vocabulary[int(vocabulary.length)];
  const name = () => ENGLISH[int(ENGLISH.length)];
  const words = (count) => times(count, word).join(space);
  const span = () => [`**${words(2)}**`, `*${word()}*`, `\`${name()}()\``, `[${words(2)}](/docs/${int(99)})`][int(4)];
  const sentence = () => [words(4 + int(6)), span(), words(3 + int(5))].join(space) + stop;
  const item = () => `- ${[words(2), span(), words(2)].join(space)}`;
  const line = (index) => `${'  '.repeat(index % 3)}const ${name()}${index} = ${name()}(${name()}, ${int(999)});`;
  const row = (index) => `| ${index + 1} | ${words(2)} | **${word()}** | ${int(9999)} |`;
  return {
    words,
    sentence,
    item,
    line,
    heading: () => `## ${words(4)}`,
    paragraph: () => times(2 + int(3), sentence).join(space),
    quote: () => `> ${sentence()}`,
    code: (count) => ['```js', ...times(count, line), '```'].join('\n'),
    list: (count) => times(count, item).join('\n'),
    table: (count) => ['| Id | Name | State | Count |', '| --- | --- | --- | --- |', ...times(count, row)].join('\n'),
  };
}

function fill(bytes, separator, make) {
  const pieces = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(pieces.at(-1) + separator)) {
    pieces.push(make(pieces.length));
  }
  return pieces.join(separator);
}

function mixed({ heading, paragraph, list, code, table, quote }, bytes) {
  const cycle = [heading, paragraph, () => list(5), paragraph, () => code(10), paragraph, () => table(5), quote];
  return fill(bytes, '\n\n', (index) => cycle[index % cycle.length]());
}

/** One list that goes down eight levels and back up, again and again. */
const nested = ({ item }) => fill(40_000, '\n', (index) => '  '.repeat(7 - Math.abs(7 - (index % 14))) + item());

const BODIES = {
  mixed4k: (seed) => mixed(writer(seed), 4000),
  mixed40k: (seed) => mixed(writer(seed), 40_000),
  code40k: (seed) => writer(seed).code(1040),
  table400: (seed) => writer(seed).table(400),
  list500: (seed) => writer(seed).list(500),
  mixed400k: (seed) => mixed(writer(seed), 400_000),
  paragraph40k: (seed) => fill(40_000, ' ', writer(seed).sentence),
  chinese40k: (seed) => mixed(writer(seed, { vocabulary: CHINESE, space: '', stop: '。' }), 40_000),
  nested40k: (seed) => nested(writer(seed)),
  quotes5000: (seed) => `${'> '.repeat(5000)}${writer(seed).words(20)}`,
  unclosed100k(seed) {
    const { words } = writer(seed);
    const openers = ['*', '**', '_', '[', '![', '~~', '<', '__'];
    return fill(100_000, ' ', (index) => openers[index % openers.length] + words(1));
  },
  /** Each unindented line continues the innermost of 30 lists, and is read again at every level. */
  lazy100k(seed) {
    const { words } = writer(seed);
    return '- '.repeat(30) + fill(100_000, '\n', () => words(1));
  },
  /** Emphasis that never closes. After punctuation, marked searches the rest of the paragraph for each marker. */
  dollars100k: () => fill(100_000, '\n\n', () => '*a $'.repeat(790)),
  line1m(seed) {
    const { words } = writer(seed);
    return fill(1_000_000, ' ', () => words(10));
  },
  unbroken1m(seed) {
    const { words } = writer(seed, { space: '' });
    return fill(1_000_000, '', () => words(10));
  },
};

export const replyText = (name, seed) => `${BODIES[name](seed)}\n\n${END}.`;

/** Short questions and answers of about 450 bytes, in turn. Each ends with its number, as `Turn7`. */
export function history(count, seed) {
  const { words, paragraph, list } = writer(seed + 1);
  return times(count, (index) =>
    index % 2
      ? { role: 'assistant', content: `${paragraph()}\n\n${list(3)}\n\n${words(3)} Turn${index}.` }
      : { role: 'user', content: `${words(9)} Turn${index}?` },
  );
}

/** The text with spaces in place of the words that are never drawn: link targets and a fence's language. */
export const visibleSource = (markdown) =>
  markdown.replace(/\(\/docs\/\d+\)|```js/g, (hidden) => ' '.repeat(hidden.length));

export const wordsOf = (markdown) => visibleSource(markdown).match(/[\p{L}\p{N}]+/gu);
