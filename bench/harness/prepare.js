// Installs the peers, and builds the widget and what the page runs.
import { execSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const inBench = (path) => join(import.meta.dirname, '..', path);
const modified = (path) => statSync(inBench(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
// Standard output is kept for the report.
const run = (command, cwd = inBench('.')) => execSync(command, { cwd, stdio: ['ignore', 2, 2] });

async function bundle(file, options) {
  const { build } = await import('esbuild');
  return build({
    entryPoints: [inBench(file)],
    outdir: inBench('dist'),
    bundle: true,
    minify: true,
    format: 'esm',
    legalComments: 'none',
    // `wf-chat/react` would find the project's React, and its adapter this folder's. A page must have only one.
    alias: { react: inBench('node_modules/react'), 'react-dom': inBench('node_modules/react-dom') },
    external: ['/widget/*'],
    logLevel: 'silent',
    ...options,
  });
}

export const buildWidget = () => run('npm run --silent build', inBench('..'));

const adapters = {};

export function buildAdapter(name) {
  // deep-chat says that it has no side effects, yet registers its element.
  adapters[name] ??= bundle(`adapters/${name}.js`, { ignoreAnnotations: name === 'deep-chat' });
  return adapters[name];
}

/** The text of a script that a page can run without fetching it. */
export async function inlineScript(file) {
  const { outputFiles } = await bundle(file, { format: 'iife', write: false });
  return outputFiles[0].text;
}

export async function prepare() {
  if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
    run('npm ci --ignore-scripts --no-audit --no-fund');
  }
  await bundle('page/probe.js');
  if (modified('dist/streamdown.css') < modified('package-lock.json')) {
    const theme = readFileSync(inBench('node_modules/@nlux/themes/nova.css'), 'utf8');
    const withoutWebFont = theme.replace(/@import\s*(url\([^)]*\)|"[^"]*");?/g, '');
    writeFileSync(inBench('dist/nlux.css'), withoutWebFont);
    run('npx tailwindcss -i adapters/streamdown.css -o dist/streamdown.css --minify');
  }
}
