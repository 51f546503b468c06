import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { preview } from 'vite';
import { startServer } from '../../demo/server/server.ts';
import { launch, named, openPage, say, sees } from '../support/page.ts';
import { ENTRIES, manifest } from './entries.ts';
import { emptyFolder, freshClone, run } from './scratch.ts';

const APPS = {
  plain: `import 'wf-chat';
    const search = (container) => void (container.textContent = 'Drawn by the app');
    const chat = Object.assign(document.createElement('wf-chat'), { endpoint: '/api/chat', toolRenderers: { search } });
    document.querySelector('main').append(chat);`,
  react: `import { createElement } from 'react';
    import { createRoot } from 'react-dom/client';
    import { WfChat } from 'wf-chat/react';
    const props = { endpoint: '/api/chat', toolRenderers: { search: () => 'Drawn by the app' } };
    createRoot(document.querySelector('main')).render(createElement(WfChat, props));`,
  vue: `import { createApp } from 'vue';
    import { WfChat } from 'wf-chat/vue';
    createApp(WfChat, { endpoint: '/api/chat', toolRenderers: { search: () => 'Drawn by the app' } }).mount('main');`,
};

const tested = (...names) => names.map((name) => `${name}@${manifest.devDependencies[name]}`);

let browser, clone, tarball;
before(async () => {
  [browser, clone] = await Promise.all([launch(), freshClone()]);
  await run(clone, 'npm', 'ci', '--ignore-scripts');
  await run(clone, 'npm', 'pack');
  tarball = join(clone, `${manifest.name}-${manifest.version}.tgz`);
});
after(() => browser.close());

describe('The tarball', () => {
  it('is clean under publint', () => run('.', 'npx', 'publint', 'run', '--strict', tarball));

  it('is clean under attw', () =>
    run('.', 'npx', 'attw', tarball, '--profile', 'esm-only', '--exclude-entrypoints', 'reserve.css'));
});

/** Between them, the two installs cover the oldest React and Vue that are allowed and the ones we develop with. */
const INSTALLS = {
  'a tarball': () => [tarball, ...tested('react', 'react-dom', 'vue', '@types/react')],
  'a git URL': () => [
    `git+${pathToFileURL(clone)}`,
    'react@18.0.0',
    'react-dom@18.0.0',
    'vue@3.5.0',
    '@types/react@18',
  ],
};

for (const [source, packages] of Object.entries(INSTALLS)) {
  describe(`Installed in an empty folder from ${source}`, () => {
    const folder = emptyFolder();
    const write = (file, text) => writeFileSync(join(folder, file), text);

    before(async () => {
      write('package.json', '{ "type": "module", "private": true }');
      await run(folder, 'npm', 'install', ...packages(), ...tested('vite', 'typescript'));
    });

    it('every entry imports in Node', async () => {
      for (const entry of ENTRIES) await run(folder, 'node', '--input-type=module', '-e', `import '${entry}';`);
    });

    it('has the files for a script tag', () => {
      for (const file of ['wf-chat.js', 'wf-console.js', 'embed.js', 'LICENSES.md']) {
        assert.ok(readFileSync(join(folder, 'node_modules/wf-chat/dist/browser', file)).length, file);
      }
    });

    it('the declarations compile', () => {
      write('entries.ts', ENTRIES.map((entry, index) => `export * as entry${index} from '${entry}';`).join('\n'));
      return run(folder, 'npx', 'tsc', '--noEmit', '--strict', '--module', 'nodenext', 'entries.ts');
    });

    for (const [name, code] of Object.entries(APPS)) {
      it(`a ${name} Vite app builds and holds a conversation`, async (t) => {
        write('main.js', code);
        write(
          'index.html',
          '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="main.js"></script>',
        );
        await run(folder, 'npx', 'vite', 'build');

        const server = await startServer();
        const proxy = { '/api': { target: server.url } };
        const app = await preview({ root: folder, configFile: false, preview: { host: '127.0.0.1', port: 0, proxy } });
        t.after(() => Promise.all([app.close(), server.close()]));
        const page = await openPage(browser);
        await page.goto(app.resolvedUrls.local[0]);
        await say(page, 'Where is the tax rate set?');
        await sees(page, 'Drawn by the app');
        await sees(page, 'The tax rate is');
        await say(page, 'Write a note');
        await named(page, 'button', 'Approve').click();
        await sees(page, 'I saved');
        assert.deepEqual(page.problems, []);
      });
    }
  });
}
