import type { Context, Host } from './context.js';
import { drawBlocks } from './draw-blocks.js';
import { drawNotes, numberNotes } from './draw-footnotes.js';
import { Patcher } from './patch.js';
import { Reader } from './reader.js';
import { decidedLines } from './unfinished.js';

/** Turns a growing text into the children of `root`. */
export class MarkdownRenderer {
  readonly #root: Node;
  readonly #host: Host;
  readonly #patcher = new Patcher();
  #reader = new Reader();
  #text = '';

  constructor(root: Node, host: Host) {
    this.#root = root;
    this.#host = host;
  }

  /** Makes the next `render` draw finished text again too. Nodes that come out the same are kept. */
  invalidate(): void {
    this.#patcher.edition++;
  }

  /** Draws `source`, the whole text so far. Returns false if it was too much for one task: call again in the next. */
  render(source: string, streaming: boolean): boolean {
    const host = this.#host;
    const patcher = this.#patcher;
    const [thought, text, thinking] = splitThought(source.replace(/\r\n?/g, '\n'), streaming);
    if (text.slice(0, this.#text.length) !== this.#text) {
      this.#reader = new Reader();
      this.invalidate();
    }
    this.#text = streaming ? decidedLines(text) : text;

    const { blocks, definitions, complete } = this.#reader.read(this.#text);
    const footnotes = Object.values(definitions).some(({ note }) => note);
    const notes = footnotes ? numberNotes(text, definitions) : [];
    const context: Context = { host, definitions, notes, streaming, spend: (length) => (patcher.spent += length) };
    patcher.definitions = JSON.stringify([streaming, notes, definitions], (key, value) => (key === 'note' ? 1 : value));

    // After a blank line, a paragraph is over and its markers are text. A fence is not.
    const live = streaming && (!this.#text.endsWith('\n\n') || /^(code|math|list)$/.test(blocks.at(-1)?.type ?? ''));
    const children = drawBlocks(context, blocks, live, 'top');
    if (thought) children.unshift(host.reasoning(thought, thinking));
    if (footnotes) children.push(drawNotes(context, (note, live) => drawBlocks(context, note, live, 'nested')));
    return patcher.pass(this.#root, children) && complete;
  }
}

/** Parts a leading `<think>` block from the rest, and holds back half of either tag. */
function splitThought(text: string, streaming: boolean): [thought: string, rest: string, thinking: boolean] {
  const [opening] = /^(?:\s*<think>)+/.exec(text) ?? [];
  if (!opening)
    return ['', streaming && '<think>'.startsWith(text.trimStart()) ? '' : text.replace(/^\ufeff/, ''), false];
  const end = text.indexOf('</think>');
  if (end > 0) return [text.slice(opening.length, end).trim(), text.slice(end + '</think>'.length), false];
  const half = text.lastIndexOf('<');
  const held = streaming && '</think>'.startsWith(text.slice(half));
  return [text.slice(opening.length, held ? half : undefined).trimStart(), '', streaming];
}
