import type { ShjLanguageData } from '@speed-highlight/core/tokenize';

/** Spelled out, so that any bundler makes a chunk of each. */
export const GRAMMARS: Readonly<Record<string, () => Promise<{ default: unknown }>>> = {
  asm: () => import('@speed-highlight/core/languages/asm.js'),
  bash: () => import('@speed-highlight/core/languages/bash.js'),
  c: () => import('@speed-highlight/core/languages/c.js'),
  css: () => import('@speed-highlight/core/languages/css.js'),
  csv: () => import('@speed-highlight/core/languages/csv.js'),
  diff: () => import('@speed-highlight/core/languages/diff.js'),
  docker: () => import('@speed-highlight/core/languages/docker.js'),
  go: () => import('@speed-highlight/core/languages/go.js'),
  html: () => import('@speed-highlight/core/languages/html.js'),
  http: () => import('@speed-highlight/core/languages/http.js'),
  ini: () => import('@speed-highlight/core/languages/ini.js'),
  java: () => import('@speed-highlight/core/languages/java.js'),
  js: () => import('@speed-highlight/core/languages/js.js'),
  json: () => import('@speed-highlight/core/languages/json.js'),
  log: () => import('@speed-highlight/core/languages/log.js'),
  lua: () => import('@speed-highlight/core/languages/lua.js'),
  make: () => import('@speed-highlight/core/languages/make.js'),
  md: () => import('@speed-highlight/core/languages/md.js'),
  pl: () => import('@speed-highlight/core/languages/pl.js'),
  py: () => import('@speed-highlight/core/languages/py.js'),
  rs: () => import('@speed-highlight/core/languages/rs.js'),
  sql: () => import('@speed-highlight/core/languages/sql.js'),
  toml: () => import('@speed-highlight/core/languages/toml.js'),
  ts: () => import('@speed-highlight/core/languages/ts.js'),
  xml: () => import('@speed-highlight/core/languages/xml.js'),
  yaml: () => import('@speed-highlight/core/languages/yaml.js'),
};

export type Grammar = ShjLanguageData;

/** Other names for a grammar, and languages near enough to borrow it. */
const ALIASES = {
  bash: 'sh shell zsh console shellscript',
  c: 'h cpp c++ cc hpp objc',
  css: 'scss less',
  diff: 'patch',
  docker: 'dockerfile',
  go: 'golang',
  html: 'htm vue svelte',
  ini: 'env dotenv conf properties',
  java: 'kotlin kt scala groovy csharp cs c# dart swift',
  js: 'javascript jsx mjs cjs node',
  json: 'jsonc json5 jsonl',
  make: 'makefile',
  md: 'markdown',
  pl: 'perl',
  py: 'python python3',
  rs: 'rust',
  sql: 'postgresql postgres mysql sqlite',
  ts: 'typescript tsx',
  xml: 'svg',
  yaml: 'yml',
};

const byAlias = new Map(
  Object.entries(ALIASES).flatMap(([name, aliases]) => aliases.split(' ').map((alias) => [alias, name])),
);

export const grammarName = (language: string): string => byAlias.get(language.toLowerCase()) ?? language.toLowerCase();
