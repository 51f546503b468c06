import { parseUrl } from '../platform/url.js';
import { cjkTokenizer } from './cjk-tokenizer.js';
import type { Context } from './context.js';
import { drawReference } from './draw-footnotes.js';
import { drawMath } from './draw-math.js';
import { drawGrouped } from './groups.js';
import { MAX_DEPTH } from './lex-blocks.js';
import { lexInline, type Inline } from './lex-inline.js';
import { shape, type Child } from './patch.js';
import { splitRuns } from './runs.js';
import { findOpener, withoutLastMarkers } from './unfinished.js';

const CJK = /[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\ud840-\ud8bf]/;
const SAFE_PROTOCOL = /^(https?|mailto|tel):$/;
const ENTITY = /&(?:#(\d{1,7}|x[\da-f]{1,6})|[a-z][a-z\d]{1,31});/gi;
/** In characters of Latin text. */
const CJK_COST = 3;
const ENTITY_COST = 30;
const COMMON_ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

/** Draws a block's text. `live` means that more may follow it. `plain` text is not read as Markdown. */
export function drawText(context: Context, text: string, live: boolean, plain = false): Child[] {
  const runs = splitRuns(text);
  const draw = (index: number, last: boolean): Child | Child[] => {
    const run = runs[index]!;
    const fill = (): Child[] => {
      context.spend(run.length * (CJK.test(run) ? CJK_COST : 1));
      return plain ? [run] : last ? drawUnfinished(context, withoutLastMarkers(run)) : drawRun(context, run);
    };
    return index ? shape('span', { class: 'run' }, fill, [run, last, plain]) : fill();
  };
  return drawGrouped({ tag: 'span', sources: runs, variant: plain, live, draw });
}

export function decode({ host, spend }: Context, text: string): string {
  return text.replace(ENTITY, (entity, number?: string) => {
    spend(ENTITY_COST);
    if (!number) return COMMON_ENTITIES[entity] ?? host.loadEntities()?.decodeNamedEntity(entity) ?? entity;
    const code = Number(`0${number}`);
    return code && code < 0x110000 && code >> 11 !== 27 /* a surrogate */ ? String.fromCodePoint(code) : '\ufffd';
  });
}

const lex = ({ definitions }: Context, source: string): Inline[] =>
  lexInline(source, definitions, CJK.test(source) ? cjkTokenizer : undefined);

const drawRun = (context: Context, source: string): Child[] => drawTokens(context, lex(context, source));

/** Draws an open span as if it had closed, in the very nodes that the closed one will use. */
function drawUnfinished(context: Context, source: string, depth = 0): Child[] {
  const tokens = lex(context, source);
  const opener = depth < 4 && findOpener(source, tokens);
  if (!opener) return drawTokens(context, tokens);
  const { code, emphasis, label, tag } = opener.groups!;
  const rest = source.slice(opener.index + opener[0].length);
  const before = drawRun(context, source.slice(0, opener.index));
  if (code) return [...before, shape('code', {}, [rest])];
  if (!emphasis && !tag && !label) return before;
  let open = drawUnfinished(context, label ? withoutLastMarkers(label) : rest, depth + 1);
  const tags = emphasis === '~~' ? ['del'] : [['em'], ['strong'], ['strong', 'em']][(emphasis?.length ?? 0) - 1];
  for (const name of tags ?? [tag ?? 'a']) open = [shape(name, {}, open)];
  return [...before, ...open];
}

/** The allowed tags become elements where they come in pairs, and never take attributes. Any other tag is text. */
function drawTokens(context: Context, tokens: Inline[]): Child[] {
  const children: Child[] = [];
  const open: [tag: string, at: number][] = [];
  for (const token of tokens) {
    const [, closing, name] = (token.type === 'html' && /^<(\/?)(su[bp]|kbd|mark)>$/i.exec(token.raw)) || [];
    const tag = name?.toLowerCase();
    if (closing && open.at(-1)?.[0] === tag) {
      children.push(shape(tag!, {}, children.splice(open.pop()![1]).slice(1)));
      continue;
    }
    if (tag && !closing && open.length < MAX_DEPTH) open.push([tag, children.length]);
    children.push(...[drawToken(context, token)].flat());
  }
  return children;
}

const textOf = (child: Child): string =>
  typeof child === 'string' ? child : Array.isArray(child.children) ? child.children.map(textOf).join('') : '';

function drawToken(context: Context, token: Inline): Child | Child[] {
  const { host } = context;
  switch (token.type) {
    case 'text':
      return decode(context, token.raw);
    case 'escape':
      return token.text;
    case 'codespan':
      return shape('code', {}, [token.text]);
    case 'strong':
    case 'em':
    case 'del':
      return shape(token.type, {}, drawTokens(context, token.tokens as Inline[]));
    case 'math':
      return drawMath(context, { raw: token.raw, tex: token.text, display: token.display });
    case 'note':
      return drawReference(context, token.raw);
    case 'link':
    case 'image': {
      const literal = 'autolink' in token;
      const children = literal ? [token.text] : drawTokens(context, token.tokens as Inline[]);
      const href = literal ? token.href : decode(context, token.href);
      const title = token.title ? decode(context, token.title) : undefined;
      if (token.type === 'image') return host.image({ url: href, alt: children.map(textOf).join(''), title });
      if (!SAFE_PROTOCOL.test(parseUrl(href, document.baseURI)?.protocol ?? '')) return literal ? token.raw : children;
      return shape('a', { href, title, target: '_blank', rel: 'noopener noreferrer', part: 'link' }, children);
    }
    default:
      return token.type === 'br' || /^<br *\/?>$/i.test(token.raw) ? shape('br', {}) : token.raw;
  }
}
