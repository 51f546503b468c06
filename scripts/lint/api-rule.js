// Reports a global, method or property that one of our browsers lacks. Types tell whose method it is.
import { checkSupport, mdn, meta } from './support.js';

const builtIn = (name) => mdn.api[name] ?? mdn.javascript.builtins[name];

/** `PromiseConstructor` and `ReadonlyArray` are TypeScript's names for parts of `Promise` and `Array`. */
const runtimeName = (typeName) => typeName.replace(/^Readonly|Constructor$/, '');

/** A type's name and those of its bases. MDN lists a mixin's members under the interfaces that include it. */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [runtimeName(type.symbol?.name ?? ''), ...bases.flatMap(lineage)];
}

export const apiRule = {
  meta,
  create(context) {
    const { program, getTypeAtLocation } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();
    const isOurs = (symbol) =>
      symbol?.declarations?.every((declaration) => !declaration.getSourceFile().isDeclarationFile);

    function checkMember(object, key) {
      const type = checker.getApparentType(getTypeAtLocation(object).getNonNullableType());
      if (isOurs(type.getProperty(key.name))) return;
      // The object's own name finds a static member, as in `URL.parse`.
      const staticMember = builtIn(object.name)?.[`${key.name}_static`];
      if (staticMember) return checkSupport(context, key.loc, `${object.name}.${key.name}`, staticMember);
      const owner = lineage(type).find((name) => builtIn(name)?.[key.name]);
      if (owner) checkSupport(context, key.loc, `${owner}.${key.name}`, builtIn(owner)[key.name]);
    }

    return {
      'MemberExpression[computed=false]': ({ object, property }) => checkMember(object, property),
      'ObjectPattern > Property[computed=false]': ({ parent, key }) => checkMember(parent, key),
      'CallExpression[callee.object.name="Object"][callee.property.name="assign"] > ObjectExpression > Property[computed=false]':
        ({ parent, key }) => checkMember(parent.parent.arguments[0], key),
      Program() {
        const { variables, through } = context.sourceCode.scopeManager.globalScope;
        const references = [...through, ...variables.flatMap((variable) => variable.references)];
        for (const { identifier, isValueReference } of references) {
          const { name, loc } = identifier;
          if (isValueReference) checkSupport(context, loc, name, builtIn(name) ?? mdn.api.Window[name]);
        }
      },
    };
  },
};
