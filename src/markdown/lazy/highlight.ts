/** Syntax colours: the tokenizer with all its grammars. It loads on use, so it imports only its library. */
import asm from '@speed-highlight/core/languages/asm.js';
import bash from '@speed-highlight/core/languages/bash.js';
import c from '@speed-highlight/core/languages/c.js';
import css from '@speed-highlight/core/languages/css.js';
import csv from '@speed-highlight/core/languages/csv.js';
import diff from '@speed-highlight/core/languages/diff.js';
import docker from '@speed-highlight/core/languages/docker.js';
import go from '@speed-highlight/core/languages/go.js';
import html from '@speed-highlight/core/languages/html.js';
import http from '@speed-highlight/core/languages/http.js';
import ini from '@speed-highlight/core/languages/ini.js';
import java from '@speed-highlight/core/languages/java.js';
import js from '@speed-highlight/core/languages/js.js';
import json from '@speed-highlight/core/languages/json.js';
import log from '@speed-highlight/core/languages/log.js';
import lua from '@speed-highlight/core/languages/lua.js';
import make from '@speed-highlight/core/languages/make.js';
import md from '@speed-highlight/core/languages/md.js';
import pl from '@speed-highlight/core/languages/pl.js';
import py from '@speed-highlight/core/languages/py.js';
import rs from '@speed-highlight/core/languages/rs.js';
import sql from '@speed-highlight/core/languages/sql.js';
import toml from '@speed-highlight/core/languages/toml.js';
import ts from '@speed-highlight/core/languages/ts.js';
import xml from '@speed-highlight/core/languages/xml.js';
import yaml from '@speed-highlight/core/languages/yaml.js';
import { tokenizer, type ShjLanguageData } from '@speed-highlight/core/tokenize';
import type { CodeToken, Highlighter } from '../draw-code.js';

type Grammar = ShjLanguageData;

const GRAMMARS = {
  asm,
  bash,
  c,
  css,
  csv,
  diff,
  docker,
  go,
  html,
  http,
  ini,
  java,
  js,
  json,
  log,
  lua,
  make,
  md,
  pl,
  py,
  rs,
  sql,
  toml,
  ts,
  xml,
  yaml,
} as Record<string, Grammar>;

/** Other names for a grammar, and languages near enough to borrow it. */
const ALIASES: Record<string, string[]> = {
  bash: ['sh', 'shell', 'zsh', 'console', 'shellscript'],
  c: ['h', 'cpp', 'c++', 'cc', 'hpp', 'objc'],
  css: ['scss', 'less'],
  diff: ['patch'],
  docker: ['dockerfile'],
  go: ['golang'],
  html: ['htm', 'vue', 'svelte'],
  ini: ['env', 'dotenv', 'conf', 'properties'],
  java: ['kotlin', 'kt', 'scala', 'groovy', 'csharp', 'cs', 'c#', 'dart', 'swift'],
  js: ['javascript', 'jsx', 'mjs', 'cjs', 'node'],
  json: ['jsonc', 'json5', 'jsonl'],
  make: ['makefile'],
  md: ['markdown'],
  pl: ['perl'],
  py: ['python', 'python3'],
  rs: ['rust'],
  sql: ['postgresql', 'postgres', 'mysql', 'sqlite'],
  ts: ['typescript', 'tsx'],
  xml: ['svg'],
  yaml: ['yml'],
};

/** Some rules take time that grows with the square of the text, so minified code stays plain. */
const MAX_LENGTH = 3000;
/** The start of a comment or string that can stay open over the end of a line. */
const MULTILINE_OPENER = /^(?:\/\*|`|f?"""|f?'{3})/;
/** The start of a script, a style or a comment that is not closed. */
const UNCLOSED_MARKUP = /<(script|style)\b[^>]*>(?![^]*<\/\1)|<!--(?![^]*-->)/;

const grammarsByName = new Map<string, Grammar>();
for (const [name, grammar] of Object.entries(GRAMMARS)) {
  for (const alias of [name, ...(ALIASES[name] ?? [])]) grammarsByName.set(alias, grammar);
}

const findGrammar = (language: string): Grammar | undefined => grammarsByName.get(language.toLowerCase());

/** Undefined if the language has no grammar. */
export function highlighterFor(language: string): Highlighter | undefined {
  const grammar = findGrammar(language);
  if (!grammar) return undefined;
  const isMarkup = grammar === GRAMMARS.html || grammar === GRAMMARS.xml;
  return (lines, openBefore) => {
    if (lines.length > MAX_LENGTH) return { tokens: [{ text: lines }], openAfter: '' };
    const source = openBefore + lines;
    // The rules for markup match only what is closed, so it is closed for them.
    const markup = isMarkup ? findUnclosedMarkup(source) : undefined;
    const tokens = tokenize(source + (markup?.closer ?? ''), grammar);
    return {
      tokens: sliceTokens(tokens, openBefore.length, source.length),
      openAfter: markup?.opener ?? findUnclosedOpener(source, grammar),
    };
  };
}

function tokenize(source: string, grammar: Grammar): CodeToken[] {
  const tokens: CodeToken[] = [];
  const steps = tokenizer(source, grammar, (text, type) => {
    if (text) tokens.push({ text, type });
  });
  // The tokenizer pauses to ask for each embedded language, such as the CSS in a page.
  let step = steps.next();
  while (!step.done) step = steps.next(findGrammar(step.value));
  return tokens;
}

/** What `tokens` hold between two offsets into their joined text. */
function sliceTokens(tokens: CodeToken[], from: number, to: number): CodeToken[] {
  const sliced: CodeToken[] = [];
  let start = 0;
  for (const { text, type } of tokens) {
    const inside = text.slice(Math.max(from - start, 0), Math.max(to - start, 0));
    if (inside) sliced.push({ text: inside, type });
    start += text.length;
  }
  return sliced;
}

function findUnclosedMarkup(source: string): { opener: string; closer: string } | undefined {
  const match = UNCLOSED_MARKUP.exec(source);
  if (!match) return undefined;
  const [opener, tag] = match;
  return { opener, closer: tag ? `</${tag}>` : '-->' };
}

/** The opener of the comment or string that `source` ends in, or an empty string. */
function findUnclosedOpener(source: string, grammar: Grammar): string {
  const rules = 'sub' in grammar ? grammar.sub : grammar;
  // Without their inner rules, a comment and a string are one token each.
  const outerRules = rules.map((rule) => (rule.expand ? rule : { match: rule.match, type: 'str' as const }));
  const last = tokenize(source, outerRules).at(-1);
  if (!last?.type) return '';
  return MULTILINE_OPENER.exec(last.text)?.[0] ?? '';
}
