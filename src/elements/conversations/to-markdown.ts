import { Lexer, type MarkedToken, type Token } from 'marked';
import type { Message, Part, ToolPart } from '../../core/model.js';
import type { chatLabels } from '../../i18n/en/chat.js';
import type { toolLabels } from '../../i18n/en/tools.js';
import type { transcriptLabels } from '../../i18n/en/transcript.js';

type Labels = typeof chatLabels & typeof toolLabels & typeof transcriptLabels;

/** The lexer is slow on long runs of brackets or stars, so a longer reply is not looked into. */
const LONGEST_LEXED = 100_000;
/** What could be HTML, an image, a link that is not to the web, or a definition that another message's link finds. */
const ACTIVE = /<[a-z/!?]|!\[|\]\((?!https?:|mailto:|#)|\]:/i;

const MARKDOWN_SYNTAX = /[\\`*_~[\]<&|$\r\n]|^(?:[\s#>+-]|\d+[.)])/;
const DIFF_SIGNS = { context: ' ', add: '+', del: '-' };

/** One line that means nothing to Markdown. */
const inertLine = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_~[\]<>&#|$]/g, '\\$&');

/** In a fence that nothing inside can close. */
function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Words that are not Markdown: as they are if nothing in them would be taken for it. */
const literal = (text: string): string => (MARKDOWN_SYNTAX.test(text) ? fenced(text) : text);

/** The tokens inside one that only holds others. A link or an image acts by itself. */
function innerTokens(token: Token): Token[] | undefined {
  const known = token as MarkedToken;
  if (known.type === 'link' || known.type === 'image') return undefined;
  if (known.type === 'table') return [...known.header, ...known.rows.flat()].flatMap((cell) => cell.tokens);
  if (known.type === 'list') return known.items;
  return 'tokens' in known ? known.tokens : undefined;
}

function isActive(token: Token): boolean {
  if (token.type === 'code' || token.type === 'codespan' || !ACTIVE.test(token.raw)) return false;
  if (token.type === 'link' && token.raw === `<${token.href}>`) return !/^https?:/.test(token.href);
  return innerTokens(token)?.some(isActive) ?? true;
}

/** A model's Markdown, with an open fence closed, and any block that could run or fetch something shown as source. */
function inert(markdown: string): string {
  const block = (token: Token): string => {
    if (token.type === 'code') return fenced(token.text, /^[\w+#.-]*/.exec(token.lang ?? '')![0]);
    if (token.type === 'def' && /^https?:/.test(token.href)) return token.raw.trim();
    return isActive(token) ? fenced(token.raw.trim()) : token.raw.trim();
  };
  try {
    if (markdown.length <= LONGEST_LEXED) return Lexer.lex(markdown).map(block).filter(Boolean).join('\n\n');
  } catch {
    // Nested deeper than the stack.
  }
  return fenced(markdown);
}

function toolBlocks(tool: ToolPart, labels: Labels): string[] {
  const { name, state, argsText, output, outputText, error, diff, parts = [] } = tool;
  const result = outputText ?? (typeof output === 'string' ? output : JSON.stringify(output, null, 2));
  const changes = diff?.lines.map(({ kind, text }) => DIFF_SIGNS[kind] + text);
  const stateLabel = state === 'running' ? labels.activeTool : labels[`${state}Tool`];
  return [
    `**${inertLine(labels.tool)}: ${inertLine(name).trim()}** (${inertLine(stateLabel)})`,
    argsText && fenced(argsText),
    changes ? fenced([diff!.path, ...changes].join('\n'), 'diff') : '',
    ...parts.flatMap((part) => blocks(part, false, labels)),
    result ? fenced(result) : '',
    error ? fenced(error) : '',
  ];
}

function blocks(part: Part, isVisitors: boolean, labels: Labels): string[] {
  const aside = (...texts: (string | undefined)[]): string => `> ${inertLine(texts.filter(Boolean).join(' '))}`;
  switch (part.type) {
    case 'text':
      return [isVisitors ? literal(part.text) : inert(part.text)];
    case 'reasoning':
      return [part.text && fenced(part.text).replace(/\r\n?/g, '\n').replace(/^/gm, '> ')];
    case 'tool':
      return toolBlocks(part, labels);
    case 'attachment':
      return [aside(part.name, `(${part.mediaType})`), part.text ? fenced(part.text) : ''];
    case 'source':
      return [aside(part.title, part.url)];
    case 'notice':
      return [aside(part.code ? labels[`${part.code}Notice`] : part.text)];
    case 'error':
      return [aside(labels[`${part.code}Error`], part.message)];
  }
}

/** A conversation as a document for people. Nothing that anyone said in it can act when the file is viewed. */
export function toMarkdown(title: string, messages: readonly Message[], labels: Labels): string {
  const sections = messages
    .filter(({ role }) => role !== 'system')
    .flatMap(({ role, parts }) => [
      `## ${inertLine(role === 'user' ? labels.you : labels.title)}`,
      ...parts.flatMap((part) => blocks(part, role === 'user', labels)),
    ]);
  return `${[`# ${inertLine(title)}`, ...sections].filter(Boolean).join('\n\n')}\n`;
}
