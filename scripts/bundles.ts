import { posix } from 'node:path';
import { normalizePath, type Plugin, type Rolldown } from 'vite';

const source = (path: string): string => posix.join(normalizePath(import.meta.dirname), '../src', path);

export const ENTRIES = { 'wf-chat': source('index.ts'), 'wf-console': source('console/index.ts') };

/** Marks a module as the copy that belongs to one lazy bundle. */
const COPY = '?bundle=';

/** `transports/wf/index.ts` gives `wf`, and `console/i18n/ja.ts` gives `console-ja`. */
function bundleName(root: string): string {
  const { name, dir } = posix.parse(root);
  const prefix = root.startsWith(source('console/')) ? 'console-' : '';
  return prefix + (name === 'index' ? posix.basename(dir) : name);
}

/** A module and all that it imports at once. */
async function staticImports(id: string, build: Rolldown.PluginContext, found: Set<string>): Promise<Set<string>> {
  found.add(id);
  const { importedIds } = await build.load({ id, resolveDependencies: true });
  for (const next of importedIds) if (!found.has(next)) await staticImports(next, build, found);
  return found;
}

/**
 * Makes each `import()` one file that needs nothing but its entry, so that it takes one round trip and can be tried
 * again by itself. A module that two lazy bundles use is copied into both: state that they share belongs in the entry.
 */
export function selfContainedBundles(): Plugin {
  const entryModules = new Map<string, Promise<Set<string>>>();
  const modulesOf = (entry: string, build: Rolldown.PluginContext): Promise<Set<string>> => {
    if (!entryModules.has(entry)) entryModules.set(entry, staticImports(entry, build, new Set()));
    return entryModules.get(entry)!;
  };

  return {
    name: 'self-contained-bundles',
    enforce: 'pre',

    async resolveId(specifier, importer = '', { kind }) {
      const [importerFile, bundle] = importer.split(COPY);
      const isLazy = kind === 'dynamic-import';
      if (!bundle && !isLazy) return null;
      const resolved = await this.resolve(specifier, importerFile);
      if (!resolved || resolved.id.startsWith('\0')) return resolved;
      if (isLazy) return { ...resolved, id: resolved.id + COPY + bundleName(resolved.id) };
      const entry = bundle!.startsWith('console-') ? ENTRIES['wf-console'] : ENTRIES['wf-chat'];
      const isInEntry = (await modulesOf(entry, this)).has(resolved.id);
      return isInEntry ? resolved : { ...resolved, id: resolved.id + COPY + bundle };
    },

    /** Some browsers remember that a URL failed to import. With a new fragment they ask the server again. */
    renderChunk(code) {
      const retrying = (call: string, url: string): string => `${call}.catch(() => import("${url}#" + Math.random()))`;
      // No line moves, so the source map holds.
      return { code: code.replace(/\bimport\("(\.[^"]+)"\)/g, retrying), map: null };
    },
  };
}

export const chunkFileNames = ({ facadeModuleId, name }: Rolldown.PreRenderedChunk): string =>
  `chunks/${facadeModuleId?.split(COPY)[1] ?? name}-[hash].js`;

const LICENCE_NOTE = '/*! For the licences of the libraries in this file, see LICENSES.md. */';
/** Tells V8 to compile a file while it downloads, off the main thread, rather than function by function in mid-reply. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad';

export const postBanner = ({ name }: Rolldown.RenderedChunk): string =>
  name === 'wf-chat' || name === 'reply' ? `${COMPILE_HINT}\n${LICENCE_NOTE}` : LICENCE_NOTE;
