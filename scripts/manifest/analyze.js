import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import { sources } from './sources.js';

/** The analyzer knows Lit's `@customElement`, but not our `@define`. */
const definePlugin = {
  name: 'define',
  analyzePhase({ node, moduleDoc }) {
    if (!ts.isClassDeclaration(node)) return;
    const call = ts.getDecorators(node)?.find(({ expression }) => expression.expression?.text === 'define');
    // An `@internal` class has no declaration.
    const declaration = moduleDoc.declarations.find(({ name }) => name === node.name.text);
    if (call && declaration) Object.assign(declaration, { tagName: call.expression.arguments[0].text });
  },
};

const isPublic = (member) =>
  !member.static && !member.name.startsWith('#') && (member.privacy ?? 'public') === 'public';

/** Base classes are no part of the API, and their public members are already listed on the elements. */
function publicModule({ path, declarations }) {
  const elements = declarations.filter(({ tagName }) => tagName);
  const reference = ({ name }) => ({ name, module: path });
  return {
    kind: 'javascript-module',
    path,
    declarations: elements.map((element) => ({
      ...element,
      customElement: true,
      members: element.members?.filter(isPublic),
      // The analyzer also takes the parameter of `emit(name)` for an event.
      events: element.events?.filter(({ name }) => name?.startsWith('wf-')),
    })),
    exports: elements.flatMap((element) => [
      { kind: 'js', name: element.name, declaration: reference(element) },
      { kind: 'custom-element-definition', name: element.tagName, declaration: reference(element) },
    ]),
  };
}

/** Paths in a manifest name what the package ships. */
const builtPath = (key, value) =>
  key === 'path' || key === 'module' ? value.replace(/^\/?src\/(.*)\.[jt]s$/, 'dist/lib/$1.js') : value;

/** The Custom Elements Manifest of `src/`, public members only. */
export function analyze() {
  const modules = [...sources]
    .filter(([file]) => /^src\/(elements|console)\//.test(file))
    .map(([file, text]) => ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  const { schemaVersion, modules: analyzed } = create({ modules, plugins: [...litPlugin(), definePlugin] });
  const shipped = analyzed.map(publicModule).filter(({ declarations }) => declarations.length);
  return JSON.parse(JSON.stringify({ schemaVersion, modules: shipped }, builtPath));
}
