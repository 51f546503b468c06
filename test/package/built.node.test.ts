import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { build } from 'vite';
import { ENTRIES } from './entries.ts';

const read = (file) => readFileSync(file, 'utf8');
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(folder, file));

/** The modules that an app of this code ends up with. */
async function bundled(code) {
  const id = join(import.meta.dirname, 'app.js');
  const app = {
    name: 'app',
    resolveId: (source) => (source === id ? id : null),
    load: (source) => (source === id ? code : null),
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [app],
    build: { write: false, minify: false, rolldownOptions: { input: id, external: ['react', 'react-dom', 'vue'] } },
  });
  return output
    .flatMap(({ modules = {} }) => Object.entries(modules))
    .flatMap(([file, { renderedLength }]) => (renderedLength ? file : []))
    .join('\n');
}

describe('The built package', () => {
  for (const entry of ENTRIES) {
    it(`imports ${entry} in Node`, async () => assert.notDeepEqual(Object.keys(await import(entry)), []));
  }

  it('registers the elements for a bare import', async () => {
    assert.match(await bundled(`import 'wf-chat';`), /elements\/chat\/chat\.js/);
  });

  for (const entry of ['wf-chat/react', 'wf-chat/vue']) {
    it(`gives useChat from ${entry} without Lit`, async () => {
      const modules = await bundled(`import { useChat } from '${entry}'; console.log(useChat);`);
      assert.match(modules, /core\/controller\.js/);
      assert.doesNotMatch(modules, /node_modules\/@?lit|lib\/elements/);
    });

    it(`gives WfChat from ${entry} with its parts and without the console`, async () => {
      const modules = await bundled(`import { WfChat } from '${entry}'; console.log(WfChat);`);
      assert.match(modules, /elements\/composer\/composer\.js/);
      assert.doesNotMatch(modules, /lib\/console/);
    });
  }

  it('lists every library in its bundles, with the licence text that it comes with', () => {
    const sources = filesIn('dist/browser', '.map').flatMap((file) => JSON.parse(read(file)).sources);
    const libraries = new Set(sources.flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []));
    const notices = read('dist/browser/LICENSES.md');
    assert.ok(libraries.has('lit-html'));
    for (const name of libraries) {
      assert.ok(notices.includes(`## ${name} - `), `${name} is not listed`);
      const file = readdirSync(`node_modules/${name}`).find((file) => /^licen[cs]e/i.test(file));
      if (file) assert.ok(notices.includes(read(`node_modules/${name}/${file}`).trim()), `${name}'s text is missing`);
    }
  });

  it('ships what the custom elements manifest points to, with declarations and source maps', () => {
    for (const { path } of JSON.parse(read('custom-elements.json')).modules) {
      for (const file of [path, path.replace(/js$/, 'd.ts')]) {
        const { sources } = JSON.parse(read(`${file}.map`));
        assert.ok(existsSync(file) && existsSync(join(dirname(file), sources[0])), file);
      }
    }
  });

  it('names no registry in its lock file', () => {
    const { packages } = JSON.parse(read('package-lock.json'));
    assert.deepEqual(
      Object.values(packages).flatMap(({ resolved }) => resolved ?? []),
      [],
    );
  });
});
