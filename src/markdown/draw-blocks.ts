import type { Tokens } from 'marked';
import type { Context } from './context.js';
import { decode, drawText } from './draw-inline.js';
import { drawMath } from './draw-math.js';
import { drawTable, headerOnly } from './draw-table.js';
import { drawGrouped } from './groups.js';
import { codeOf, isOpenFence, MAX_DEPTH, type Block, type Details } from './lex-blocks.js';
import { shape, type Attributes, type Child, type Shape } from './patch.js';
import { TABLE_START } from './unfinished.js';

/** Where blocks stand: at the top each takes its own direction, and in a tight list paragraphs have no element. */
type Place = 'top' | 'nested' | 'tight';

/** Inside a list or a quote, whose own depth would multiply with it. */
const INNER_DETAILS = 3;

/** `live` means that more text may follow the last block. */
export function drawBlocks(context: Context, tokens: Block[], live: boolean, place: Place): Child[] {
  const blocks = nestDetails(tokens, place === 'top' ? MAX_DEPTH : INNER_DETAILS);
  const sources = blocks.map(({ raw }) => raw);
  return drawGrouped({
    tag: 'div',
    sources,
    variant: place,
    live,
    draw: (i, last) => drawBlock(context, blocks[i]!, last, place),
  });
}

/** `<details>` and its end are lexed as two blocks. This moves what is between them inside, and drops blanks. */
function nestDetails(tokens: Block[], maxDepth: number): Block[] {
  const blocks: Block[] = [];
  const open: Details[] = [];
  for (let block of tokens) {
    if (block.type === 'space' || block.type === 'def' || block.type === 'checkbox') continue;
    for (const details of open) details.raw += `\n${block.raw}`;
    if (block.type === 'detailsEnd' && open.pop()) continue;
    const siblings = open.at(-1)?.tokens ?? blocks;
    if (block.type === 'details' && !block.tokens) {
      if (open.length < maxDepth) open.push((block = { ...block, tokens: [] }));
      else block = { type: 'plain', raw: block.raw };
    }
    siblings.push(block);
  }
  return blocks;
}

function drawBlock(context: Context, block: Block, live: boolean, place: Place): Child | Child[] {
  const { host } = context;
  const box = (tag: string, fill: () => Child[], attributes?: Attributes): Shape =>
    shape(tag, { dir: place === 'top' && 'auto', ...attributes }, fill, [block.raw, live, place]);
  switch (block.type) {
    case 'paragraph':
    case 'text': {
      // In a loose list, marked leaves a task's box in its text, and as its only token.
      const source = block.text.slice(block.tokens?.[0]?.raw.length);
      const header = live && TABLE_START.exec(source);
      const text = header ? source.slice(0, header.index) : source;
      const fill = (): Child[] => drawText(context, text.trimEnd(), live);
      const paragraph = !text ? [] : place === 'tight' ? fill() : box('p', fill);
      return header ? [paragraph, drawBlock(context, headerOnly(header[1]!), live, place)].flat() : paragraph;
    }
    case 'heading':
      return box(`h${block.depth}`, () => drawText(context, block.text, live));
    case 'hr':
      return shape('hr', {});
    case 'blockquote':
      return box('blockquote', () => drawBlocks(context, block.tokens as Block[], live, 'nested'), { part: 'quote' });
    case 'list': {
      const start = block.ordered && block.start !== 1 && block.start;
      const wide = block.ordered && +block.start + block.items.length > 100 && '';
      return box(block.ordered ? 'ol' : 'ul', () => drawItems(context, block, live), { start, 'data-wide': wide });
    }
    case 'table': {
      const scroller = { class: 'table', part: 'table', tabindex: 0, role: 'group' };
      const label = host.labels().markdownTable;
      return box('div', () => drawTable(context, block, live), { ...scroller, 'aria-label': label });
    }
    case 'code': {
      const language = decode(context, /\S*/.exec(block.lang ?? '')![0]);
      return host.code({ code: codeOf(block), language, streaming: live && isOpenFence(block) });
    }
    case 'details': {
      const fill = (): Child[] => [
        shape('summary', {}, drawText(context, block.summary ?? host.labels().markdownDetails, false)),
        ...drawBlocks(context, block.tokens!, live, 'nested'),
      ];
      return box('details', fill, { open: block.open && '', part: 'details' });
    }
    case 'math':
      if (block.closed)
        return box('div', () => [drawMath(context, { raw: block.raw, tex: block.text, display: true })]);
      // While the formula arrives, so does the library.
      if (live) {
        host.loadMath();
        return [];
      }
  }
  return box('div', () => drawText(context, block.raw, false, true), { class: 'plain' });
}

function drawItems(context: Context, { items, loose }: Tokens.List, live: boolean): Child[] {
  return items.map(({ raw, tokens, task, checked }, i) => {
    const last = live && i === items.length - 1;
    const fill = (): Child[] => {
      const content = drawBlocks(context, tokens as Block[], last, loose ? 'nested' : 'tight');
      if (!task) return content;
      const label = context.host.labels().markdownTask;
      return [
        shape('input', { type: 'checkbox', disabled: '', checked: checked && '', 'aria-label': label }),
        ...content,
      ];
    };
    return shape('li', { class: task && 'task' }, fill, [raw, last, loose]);
  });
}
