import { moduleDeclaring, sources } from './sources.js';

const HEADER = '// Written by `npm run manifest` from the elements and their JSDoc. Do not edit.\n';

/** A module for each entry, so that an app bundles only the elements that it uses. */
const ENTRIES = { chat: 'src/index.ts', parts: 'src/parts.ts', console: 'src/console/index.ts' };

const specifier = (file) => file.replace(/^src\/(.*)\.ts$/, '../../$1.js');
const typeOf = (event) => event.type?.text ?? 'CustomEvent';
const union = (items) => items.map(({ name }) => `'${name}'`).join(' | ') || 'never';

function apiOf({ name, tagName, members = [], events = [], slots = [] }) {
  const settable = members.filter(({ kind, readonly }) => kind === 'field' && !readonly);
  const listed = events.map((event) => `'${event.name}': ${typeOf(event)};`);
  return `'${tagName}': {
    element: ${name};
    properties: Pick<${name}, ${union(settable)}>;
    events: ${events.length ? `{\n${listed.join('\n')}\n}` : 'object'};
    slots: ${union(slots.filter(({ name }) => name))};
  };`;
}

/** A module two folders below `src/`, with an import for each of our types that `body` names. */
function withImports(body) {
  const names = [...new Set(body.match(/\b[A-Z]\w+/g))].filter(moduleDeclaring).sort();
  const imports = [...new Set(names.map(moduleDeclaring))].sort().map((file) => {
    return `import type { ${names.filter((name) => moduleDeclaring(name) === file)} } from '${specifier(file)}';`;
  });
  return `${HEADER}${imports.join('\n')}\n\n${body}`;
}

const elementApi = (elements) => withImports(`export interface ElementApi {\n${elements.map(apiOf).join('\n')}\n}`);

/** Types `addEventListener` on any element, the document and the window, since the events bubble. */
function eventMap(elements) {
  const events = elements.flatMap(({ events = [] }) => events);
  const lines = [...new Set(events.map(({ name }) => name))].sort().map((name) => {
    return `'${name}': ${[...new Set(events.filter((event) => event.name === name).map(typeOf))].join(' | ')};`;
  });
  return withImports(`declare global {\ninterface GlobalEventHandlersEventMap {\n${lines.join('\n')}\n}\n}`);
}

function components(entry, elements) {
  const lines = elements.map(
    ({ name, tagName, description = '' }) => `/** ${description.split('\n\n')[0].replaceAll('\n', ' ')} */
      export const ${name} = /* @__PURE__ */ component('${tagName}', elements.${name});`,
  );
  return `${HEADER}import * as elements from '${specifier(entry)}';
    import { component } from './component.js';\n\n${lines.join('\n\n')}`;
}

/** The event types and the React and Vue components of the elements that the entries export, by path. */
export function typedModules(elements) {
  const entries = Object.entries(ENTRIES).map(([name, file]) => {
    const exported =
      sources
        .get(file)
        .match(/(?<=^export )(\{[^}]*\}|class \w+)/gm)
        ?.join()
        .match(/\w+/g) ?? [];
    return { name, file, elements: elements.filter((element) => exported.includes(element.name)) };
  });
  return Object.fromEntries([
    ['src/elements/base/events.generated.ts', eventMap(entries.flatMap(({ elements }) => elements))],
    ['src/integrations/binding/element-api.generated.ts', elementApi(entries.flatMap(({ elements }) => elements))],
    ...['react', 'vue'].flatMap((framework) =>
      entries.map(({ name, file, elements }) => [
        `src/integrations/${framework}/${name}.generated.ts`,
        components(file, elements),
      ]),
    ),
  ]);
}
