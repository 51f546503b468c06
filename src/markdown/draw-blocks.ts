import type { Tokens } from 'marked';
import type { Context } from './context.js';
import { drawPlainText, drawText } from './draw-inline.js';
import { drawMath } from './draw-math.js';
import { drawTable, tableOfHeader } from './draw-table.js';
import { decodeEntities } from './entities.js';
import { drawGrouped } from './groups.js';
import { codeOf, isOpenFence, MAX_DEPTH, type Block, type Details } from './lex-blocks.js';
import { shape, type Attributes, type Child, type Shape } from './patch.js';
import { splitTableHeader } from './unfinished.js';

/** Where blocks stand: at the top each takes its own direction, and in a tight list paragraphs have no element. */
type Place = 'top' | 'nested' | 'tight';

/** How deep `<details>` may nest inside a list or a quote, whose own depth would multiply with it. */
const MAX_INNER_DETAILS = 3;
/** A list that counts further needs a wider indent. */
const MAX_NARROW_NUMBER = 99;
const FIRST_WORD = /\S*/;

export function drawBlocks(context: Context, tokens: Block[], live: boolean, place: Place): Child[] {
  const blocks = nestDetails(tokens.filter(isVisible), place === 'top' ? MAX_DEPTH : MAX_INNER_DETAILS);
  const sources = blocks.map(({ raw }) => raw);
  const draw = (index: number, isLive: boolean): Child | Child[] => drawBlock(context, blocks[index]!, isLive, place);
  return drawGrouped({ tag: 'div', sources, variant: place, live, draw });
}

/** A task's checkbox is drawn by its list item. */
const isVisible = ({ type }: Block): boolean => type !== 'space' && type !== 'def' && type !== 'checkbox';

/** `<details>` and its end are lexed as two blocks. This moves what is between them inside. */
function nestDetails(flat: Block[], maxDepth: number): Block[] {
  const outermost: Block[] = [];
  const unclosed: Details[] = [];
  for (const block of flat) {
    // A block's source is its key, so it must hold all that is inside.
    for (const details of unclosed) details.raw += `\n${block.raw}`;
    const siblings = unclosed.at(-1)?.tokens ?? outermost;
    const opensDetails = block.type === 'details' && !block.tokens;
    if (block.type === 'detailsEnd' && unclosed.length > 0) {
      unclosed.pop();
    } else if (!opensDetails) {
      siblings.push(block);
    } else if (unclosed.length < maxDepth) {
      const details = { ...block, tokens: [] };
      siblings.push(details);
      unclosed.push(details);
    } else {
      siblings.push({ type: 'plain', raw: block.raw });
    }
  }
  return outermost;
}

function drawBlock(context: Context, block: Block, live: boolean, place: Place): Child | Child[] {
  const { host } = context;
  /** The block's own element, which is skipped while its source stays the same. */
  const element = (tag: string, fill: () => Child[], attributes?: Attributes): Shape =>
    shape(tag, { dir: place === 'top' ? 'auto' : undefined, ...attributes }, fill, [block.raw, live, place]);
  const asPlainText = (): Shape => element('div', () => drawPlainText(context, block.raw), { class: 'plain' });

  switch (block.type) {
    case 'paragraph':
    case 'text': {
      const source = withoutTaskBox(block);
      const { text, header } = live ? splitTableHeader(source) : { text: source };
      const fill = (): Child[] => drawText(context, text.trimEnd(), live);
      const children: Child[] = [];
      if (text) children.push(...(place === 'tight' ? fill() : [element('p', fill)]));
      return header ? children.concat(drawBlock(context, tableOfHeader(header), live, place)) : children;
    }
    case 'heading':
      return element(`h${block.depth}`, () => drawText(context, block.text, live));
    case 'hr':
      return shape('hr', {});
    case 'blockquote': {
      const fill = (): Child[] => drawBlocks(context, block.tokens as Block[], live, 'nested');
      return element('blockquote', fill, { part: 'quote' });
    }
    case 'list': {
      const fill = (): Child[] => drawItems(context, block, live);
      return block.ordered ? element('ol', fill, numberingOf(block)) : element('ul', fill);
    }
    case 'table': {
      const label = host.labels().markdownTable;
      const scroller = { class: 'table', part: 'table', tabindex: 0, role: 'group', 'aria-label': label };
      return element('div', () => [drawTable(context, block, live)], scroller);
    }
    case 'code': {
      const language = decodeEntities(context, FIRST_WORD.exec(block.lang ?? '')![0]);
      return host.code({ code: codeOf(block), language, streaming: live && isOpenFence(block) });
    }
    case 'details': {
      const fill = (): Child[] => [
        shape('summary', {}, drawText(context, block.summary ?? host.labels().markdownDetails, false)),
        ...drawBlocks(context, block.tokens!, live, 'nested'),
      ];
      return element('details', fill, { open: flag(block.open), part: 'details' });
    }
    case 'math':
      if (block.closed) return element('div', () => [drawMath(context, { ...block, display: true })]);
      if (!live) return asPlainText();
      // Nothing shows while the formula arrives, and the library loads meanwhile.
      host.loadMath();
      return [];
    default:
      return asPlainText();
  }
}

/** The value of a boolean attribute. */
const flag = (isSet: boolean | undefined): '' | undefined => (isSet ? '' : undefined);

/** In a loose list, marked leaves a task's box in its text. No inline text is lexed here, so it is the only token. */
function withoutTaskBox({ text, tokens }: Tokens.Paragraph | Tokens.Text): string {
  const taskBox = tokens?.[0];
  return taskBox ? text.slice(taskBox.raw.length) : text;
}

function numberingOf({ start, items }: Tokens.List): Attributes {
  const lastNumber = Number(start) + items.length - 1;
  return { start: start === 1 ? undefined : start, 'data-wide': flag(lastNumber > MAX_NARROW_NUMBER) };
}

function drawItems(context: Context, { items, loose }: Tokens.List, live: boolean): Child[] {
  return items.map(({ raw, tokens, task, checked }, index) => {
    const isLive = live && index === items.length - 1;
    const fill = (): Child[] => {
      const content = drawBlocks(context, tokens as Block[], isLive, loose ? 'nested' : 'tight');
      if (!task) return content;
      const label = context.host.labels().markdownTask;
      const checkbox = shape('input', { type: 'checkbox', disabled: '', checked: flag(checked), 'aria-label': label });
      return [checkbox, ...content];
    };
    return shape('li', { class: task ? 'task' : undefined }, fill, [raw, isLive, loose]);
  });
}
