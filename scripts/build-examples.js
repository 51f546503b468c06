// Builds the React and Vue examples into `dist/examples/`, with their markup rendered in Node.
import vue from '@vitejs/plugin-vue';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

// Only the frameworks' development builds warn of a hydration mismatch.
process.env.NODE_ENV = 'development';

for (const name of ['react', 'vue']) {
  const shared = { configFile: false, root: `demo/${name}`, base: './', mode: 'development', logLevel: 'error' };
  // Lit's own development build only adds a notice that it is one.
  shared.resolve = { conditions: ['browser', 'module'] };
  const into = (folder) => ({ outDir: `../../dist/examples/${folder}`, emptyOutDir: true, minify: false });
  await build({ ...shared, plugins: [vue()], build: { ...into(`${name}-server`), ssr: 'server.ts' } });
  const { render } = await import(pathToFileURL(`dist/examples/${name}-server/server.js`));
  const markup = await render();
  const prerender = { name: 'prerender', transformIndexHtml: (html) => html.replace('<!--app-->', () => markup) };
  await build({ ...shared, plugins: [vue(), prerender], build: into(name) });
}
