import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const EXTENSIONS = { typescript: 'ts', javascript: 'js' };

/** Compiles the samples inside the package, where `wf-chat` resolves to the built entries as it would for a user. */
export function typeErrors(t, samples, compilerOptions) {
  mkdirSync('dist', { recursive: true });
  const folder = mkdtempSync('dist/samples-');
  t.after(() => rmSync(folder, { recursive: true }));
  for (const { file, line, language, code } of samples) {
    // Blank lines first, so that an error's line is the page's.
    writeFileSync(
      join(folder, `${basename(file)}.${line}.${EXTENSIONS[language] ?? language}`),
      '\n'.repeat(line) + code,
    );
  }
  // The compiler refuses a project with no file.
  writeFileSync(join(folder, 'empty.ts'), '');
  const options = { moduleDetection: 'force', types: ['node', 'vite/client'], ...compilerOptions };
  const config = { extends: '../../demo/tsconfig.json', compilerOptions: options, include: ['.'] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const command = ['node_modules/vue-tsc/bin/vue-tsc.js', '-p', folder];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  return status === 0 ? '' : `Exit status ${status}:\n${stdout.replaceAll(`${folder}/`, '')}${stderr}`;
}

const elements = JSON.parse(readFileSync('custom-elements.json', 'utf8')).modules.flatMap(
  (module) => module.declarations,
);

const GLOBAL_ATTRIBUTE = /^(id|class|style|lang|dir|slot|hidden|title|role|(aria|data)-.+)$/;

export function unknownNames(html) {
  return [...html.matchAll(/<(wf-[\w-]+|script)((?:"[^"]*"|'[^']*'|[^>"'])*)>/g)].flatMap(([, tag, rest]) => {
    let names = rest.replace(/=\s*("[^"]*"|'[^']*'|\S+)/g, '').match(/[^\s/]+/g) ?? [];
    if (tag === 'script') {
      // The loader hands its `data-` attributes to the chat.
      names = rest.includes('embed.js') ? names.flatMap((name) => /^data-(.+)/.exec(name)?.[1] ?? []) : [];
      tag = 'wf-chat';
    }
    const element = elements.find(({ tagName }) => tagName === tag);
    if (!element) return `<${tag}>`;
    const isKnown = (name) => GLOBAL_ATTRIBUTE.test(name) || element.attributes?.some((one) => one.name === name);
    return names.filter((name) => !isKnown(name)).map((name) => `<${tag} ${name}>`);
  });
}
