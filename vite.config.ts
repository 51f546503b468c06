import minifyLiterals from '@lit-labs/rollup-plugin-minify-html-literals';
import { defaultStrategy } from '@lit-labs/rollup-plugin-minify-html-literals/lib/strategy.js';
import browserslistToEsbuild from 'browserslist-to-esbuild';
import { defineConfig, type PluginOption } from 'vite';
import { chunkFileNames, ENTRIES, postBanner, selfContainedBundles } from './scripts/bundles.js';
import { embedScript } from './scripts/embed-script.js';
import { keepAliveWorker } from './scripts/keep-alive-worker.js';

/** Templates lose only their indentation: the full HTML pass eats the spaces between custom elements. */
const strategy = { ...defaultStrategy, minifyHTML: async (html: string) => html.replace(/\n\s+/g, ' ') };

/** Builds `dist/browser`. The package's own modules, in `dist/lib`, come from `tsc`. */
export default defineConfig({
  publicDir: false,
  plugins: [
    minifyLiterals({ include: 'src/**', options: { strategy } }) as PluginOption,
    selfContainedBundles(),
    embedScript(),
    keepAliveWorker(),
  ],
  build: {
    outDir: 'dist/browser',
    target: browserslistToEsbuild(),
    sourcemap: true,
    // On top of the bundler's own minifier, it takes another percent off.
    minify: 'terser',
    terserOptions: { compress: { passes: 2 }, format: { comments: false, preserve_annotations: false } },
    license: { fileName: 'LICENSES.md' },
    reportCompressedSize: false,
    lib: { entry: ENTRIES, formats: ['es'] },
    rolldownOptions: {
      // Lazy chunks import Lit from the entry itself, so the first view is one request.
      preserveEntrySignatures: 'allow-extension',
      optimization: { inlineConst: { mode: 'all', pass: 2 } },
      checks: { pluginTimings: false },
      output: {
        minify: true,
        // Each library's licence is in LICENSES.md, which the banner points to.
        comments: false,
        chunkFileNames,
        postBanner,
      },
    },
  },
});
