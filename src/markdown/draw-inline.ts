import type { Token, Tokens } from 'marked';
import { parseUrl } from '../platform/url.js';
import { hasCjk } from './cjk.js';
import type { Context } from './context.js';
import { drawFootnoteReference } from './draw-footnotes.js';
import { drawMath } from './draw-math.js';
import { decodeEntities } from './entities.js';
import { drawGrouped } from './groups.js';
import { MAX_DEPTH } from './lex-blocks.js';
import { lexInline, markerCost, type Inline } from './lex-inline.js';
import { shape, type Child } from './patch.js';
import { splitRuns } from './runs.js';
import { findOpenSpan, withoutLastMarkers } from './unfinished.js';

const SAFE_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:'];
const ALLOWED_PAIRED_TAG = /^<(?<slash>\/?)(?<name>sub|sup|kbd|mark)>$/i;
const BREAK_TAG = /^<br *\/?>$/i;
/** What a character of CJK text counts as in the budget of a pass. */
const CJK_COST = 3;
/** How many spans may be open inside each other at the end of the text. Each is lexed anew. */
const MAX_OPEN_SPANS = 4;

/** Draws the Markdown inside a block. */
export function drawText(context: Context, text: string, live: boolean): Child[] {
  return drawRuns(context, text, live, 'markdown');
}

export function drawPlainText(context: Context, text: string): Child[] {
  return drawRuns(context, text, false, 'plain');
}

function drawRuns(context: Context, text: string, live: boolean, format: 'markdown' | 'plain'): Child[] {
  const runs = splitRuns(text);
  const draw = (index: number, isLive: boolean): Child | Child[] => {
    const run = runs[index]!;
    const fill = (): Child[] => {
      context.spend(run.length * (hasCjk(run) ? CJK_COST : 1));
      if (format === 'plain') return [run];
      context.spend(markerCost(run));
      return isLive ? drawUnfinished(context, withoutLastMarkers(run)) : drawFinished(context, run);
    };
    // Nearly all text is one run, which needs no element of its own.
    return index === 0 ? fill() : shape('span', { class: 'run' }, fill, [run, isLive, format]);
  };
  return drawGrouped({ tag: 'span', sources: runs, variant: format, live, draw });
}

function drawFinished(context: Context, source: string): Child[] {
  return drawTokens(context, lexInline(source, context.definitions));
}

/** Draws an open span as if it had closed, in the very nodes that the closed one will use. */
function drawUnfinished(context: Context, source: string, depth = 0): Child[] {
  const tokens = lexInline(source, context.definitions);
  const span = depth < MAX_OPEN_SPANS ? findOpenSpan(source, tokens) : undefined;
  if (!span) return drawTokens(context, tokens);

  const before = drawFinished(context, source.slice(0, span.start));
  if (span.tags.length === 0) return before;
  const content = span.tags.includes('code') ? [span.content] : drawUnfinished(context, span.content, depth + 1);
  const wrapped = span.tags.reduceRight<Child[]>((inner, tag) => [shape(tag, {}, inner)], content);
  return [...before, ...wrapped];
}

/** The allowed tags become elements where they come in pairs, and never take attributes. Any other tag is text. */
function drawTokens(context: Context, tokens: Token[]): Child[] {
  const children: Child[] = [];
  // An opening tag is drawn as text, at `index` in the children, until its closing tag comes.
  const openTags: { name: string; index: number }[] = [];
  for (const token of tokens as Inline[]) {
    const tag = token.type === 'html' ? readPairedTag(token.raw) : undefined;
    if (tag?.isClosing && tag.name === openTags.at(-1)?.name) {
      const { index } = openTags.pop()!;
      const content = children.splice(index + 1);
      children[index] = shape(tag.name, {}, content);
      continue;
    }
    if (tag && !tag.isClosing && openTags.length < MAX_DEPTH) openTags.push({ name: tag.name, index: children.length });
    const drawn = drawToken(context, token);
    if (Array.isArray(drawn)) children.push(...drawn);
    else children.push(drawn);
  }
  return children;
}

function readPairedTag(html: string): { name: string; isClosing: boolean } | undefined {
  const { slash, name } = ALLOWED_PAIRED_TAG.exec(html)?.groups ?? {};
  return name ? { name: name.toLowerCase(), isClosing: slash === '/' } : undefined;
}

function drawToken(context: Context, token: Inline): Child | Child[] {
  switch (token.type) {
    case 'text':
      return decodeEntities(context, token.raw);
    case 'escape':
      return token.text;
    case 'codespan':
      return shape('code', {}, [token.text]);
    case 'strong':
    case 'em':
    case 'del':
      return shape(token.type, {}, drawTokens(context, token.tokens));
    case 'math':
      return drawMath(context, token);
    case 'footnoteReference':
      return drawFootnoteReference(context, token.raw);
    case 'link':
      return drawLink(context, token);
    case 'image':
      return drawImage(context, token);
    case 'br':
      return shape('br', {});
    default:
      return BREAK_TAG.test(token.raw) ? shape('br', {}) : token.raw;
  }
}

/** A link with an unsafe address is only its text. */
function drawLink(context: Context, link: Tokens.Link): Child | Child[] {
  // An autolink's text is its address, in which Markdown and entities mean nothing.
  const isAutolink = 'autolink' in link;
  const children = isAutolink ? [link.text] : drawTokens(context, link.tokens);
  const href = isAutolink ? link.href : decodeEntities(context, link.href);
  const protocol = parseUrl(href, document.baseURI)?.protocol ?? '';
  if (!SAFE_PROTOCOLS.includes(protocol)) return isAutolink ? link.raw : children;
  const title = titleOf(context, link);
  return shape('a', { href, title, target: '_blank', rel: 'noopener noreferrer', part: 'link' }, children);
}

function drawImage(context: Context, image: Tokens.Image): Child {
  const alt = drawTokens(context, image.tokens).map(textOf).join('');
  return context.host.image({ url: decodeEntities(context, image.href), alt, title: titleOf(context, image) });
}

function titleOf(context: Context, { title }: Tokens.Link | Tokens.Image): string | undefined {
  return title ? decodeEntities(context, title) : undefined;
}

function textOf(child: Child): string {
  if (typeof child === 'string') return child;
  return Array.isArray(child.children) ? child.children.map(textOf).join('') : '';
}
