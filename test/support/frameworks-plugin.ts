import { createRequire } from 'node:module';
import { build } from 'esbuild';

const require = createRequire(import.meta.url);

const REACT = ['react', 'react-dom', 'react-dom/client'];

const owners = new Map(REACT.flatMap((from) => Object.keys(require(from)).map((name) => [name, from])));

/** React is CommonJS, so the browser gets its three packages as one module, in their development build. */
async function bundleReact() {
  const contents = [...owners].map(([name, from]) => `export { ${name} } from '${from}';`).join('\n');
  const stdin = { contents, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
  return outputFiles[0].text;
}

export const frameworksPlugin = () => ({
  name: 'frameworks',
  resolveImport({ source }) {
    if (REACT.includes(source)) return '/react.js';
    // The development build, with the template compiler.
    if (source === 'vue') return '/node_modules/vue/dist/vue.esm-browser.js';
  },
  serve: ({ path }) => (path === '/react.js' ? bundleReact() : undefined),
});
