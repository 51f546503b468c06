import minifyLiterals from '@lit-labs/rollup-plugin-minify-html-literals';
import browserslistToEsbuild from 'browserslist-to-esbuild';
import { build, type Plugin, type PluginOption, type Rolldown } from 'vite';

/** The loader shares the launcher's styles, and needs no more of Lit than their text. */
const cssAsText: Plugin = {
  name: 'css-as-text',
  enforce: 'pre',
  resolveId: (id) => (id === 'lit' ? '\0css-as-text' : null),
  load: (id) => (id === '\0css-as-text' ? 'export const css = ([text]) => text;' : null),
};

/** Adds `embed.js` to the build. A classic script can share no chunk with the modules, so it is bundled apart. */
export const embedScript = (): Plugin => ({
  name: 'embed-script',
  async generateBundle() {
    const [bundle] = (await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      plugins: [minifyLiterals({ options: { shouldMinify: () => false } }) as PluginOption, cssAsText],
      build: {
        write: false,
        target: browserslistToEsbuild(),
        lib: { entry: 'src/integrations/embed.ts', formats: ['iife'], name: 'unused' },
      },
    })) as Rolldown.RolldownOutput[];
    // A classic script is read in the page's own encoding, which need not be UTF-8.
    const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    this.emitFile({ type: 'asset', fileName: 'embed.js', source: bundle!.output[0].code.replace(/[^\0-~]/g, escape) });
  },
});
