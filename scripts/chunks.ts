import type { Rolldown } from 'vite';

type Graph = Rolldown.ChunkingContext;

/** A module and all that it imports at once. */
function reach(id: string, graph: Graph, found = new Set<string>()): Set<string> {
  found.add(id);
  for (const next of graph.getModuleInfo(id)?.importedIds ?? []) if (!found.has(next)) reach(next, graph, found);
  return found;
}

const source = (path: string): string =>
  `${import.meta.dirname.replaceAll('\\', '/').replace(/scripts$/, 'src')}/${path}`;

/** What always loads together is one file: it is one round trip, and it compresses better. */
const TOGETHER = {
  reply: ['elements/transcript/view.ts'],
  http: ['transports/http/runner.ts', 'transports/http/chat-history.ts', 'transports/fields.ts'],
};

/** Small modules that nearly every view uses. In another group, they would drag all of it in. */
const COMMON = /lit(-html)?\/directive(-helpers|s\/repeat)?\.js|i18n\/format|base\/memory/;

function groupOf(id: string, graph: Graph): string | undefined {
  // Named, so that the console's entry imports this one rather than splitting it.
  if (reach(source('index.ts'), graph).has(id) || COMMON.test(id)) return 'wf-chat';
  if (/transports\/channel|partysocket/.test(id)) return 'channel';
  return Object.entries(TOGETHER).find(([, roots]) => roots.some((root) => reach(source(root), graph).has(id)))?.[0];
}

export const codeSplitting: Rolldown.CodeSplittingOptions = {
  includeDependenciesRecursively: false,
  groups: [{ name: groupOf, debugName: 'together' }],
};

/** Many modules are called `view`, so those chunks go by their folder. */
export function chunkFileNames({ name, facadeModuleId }: Rolldown.PreRenderedChunk): string {
  return `chunks/${name === 'view' ? facadeModuleId?.split(/[\\/]/).at(-2) : name}-[hash].js`;
}

/** Tells V8 to compile a file while it downloads, off the main thread, rather than function by function in mid-reply. */
export const postBanner = ({ name }: Rolldown.RenderedChunk): string =>
  name === 'wf-chat' || name === 'reply' ? '//# allFunctionsCalledOnLoad' : '';
