// Installs the peers, and builds the widget and the adapters.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BENCH = join(import.meta.dirname, '..');
const inBench = (path) => join(BENCH, path);
const modified = (path) => statSync(inBench(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
// Standard output is kept for the report.
const run = (command, cwd = BENCH) => execSync(command, { cwd, stdio: ['ignore', 2, 2] });

export const buildWidget = () => run('npm run --silent build', inBench('..'));

export async function buildAdapters() {
  if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
    run('npm ci --ignore-scripts --no-audit --no-fund');
  }
  const { build } = await import('esbuild');
  const adapters = readdirSync(inBench('adapters')).filter((file) => file.endsWith('.js'));
  await build({
    absWorkingDir: BENCH,
    entryPoints: ['page/probe.js', ...adapters.map((file) => `adapters/${file}`)],
    entryNames: '[name]',
    outdir: 'dist',
    bundle: true,
    minify: true,
    format: 'esm',
    // deep-chat says that it has no side effects, yet registers its element.
    ignoreAnnotations: true,
    external: ['/widget/*'],
    logLevel: 'error',
  });
  if (modified('dist/streamdown.css') < modified('package-lock.json')) {
    const theme = readFileSync(inBench('node_modules/@nlux/themes/nova.css'), 'utf8');
    const withoutWebFont = theme.replace(/@import\s*(url\([^)]*\)|"[^"]*");?/g, '');
    writeFileSync(inBench('dist/nlux.css'), withoutWebFont);
    run('npx tailwindcss -i adapters/streamdown.css -o dist/streamdown.css --minify');
  }
}
