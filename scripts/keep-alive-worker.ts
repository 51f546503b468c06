import { createHash } from 'node:crypto';
import browserslistToEsbuild from 'browserslist-to-esbuild';
import { build, type Plugin, type Rolldown } from 'vite';

/** How the source names the worker. That is right for `dist/lib`, where the host's bundler finds it. */
const SOURCE_URL = "'./worker.js?no-inline'";

/** Adds the `keep-alive` worker to the build, beside the chunk that starts it. Like a chunk, it is named by a hash. */
export const keepAliveWorker = (): Plugin => ({
  name: 'keep-alive-worker',
  enforce: 'pre',
  async transform(code) {
    if (!code.includes(SOURCE_URL)) return null;
    const [bundle] = (await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      build: {
        write: false,
        target: browserslistToEsbuild(),
        lib: { entry: 'src/transports/keep-alive/worker.ts', formats: ['iife'], name: 'unused' },
      },
    })) as Rolldown.RolldownOutput[];
    const source = bundle!.output[0].code;
    const name = `keep-alive-worker-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.js`;
    this.emitFile({ type: 'asset', fileName: `chunks/${name}`, source });
    // No line moves, so the source map holds.
    return { code: code.replace(SOURCE_URL, `/* @vite-ignore */ './${name}'`), map: null };
  },
});
