// Reports what one of our browsers lacks in a css`` template, outside any `@supports` block. A feature is
// also allowed where the template has an `@supports not` fallback for it. Allowing a property allows its values too.
import { parse, walk } from 'css-tree';
import { checkSupport, mdn, meta } from './support.js';

const { properties, selectors, types, 'at-rules': atRules } = mdn.css;

/** Each feature that a node of the syntax tree uses, as its name and its entry in MDN's data. */
function featuresOf(node, { declaration, rule }) {
  const { name, property } = node;
  switch (node.type) {
    case 'Atrule':
      return [[`@${name}`, atRules[name]]];
    case 'Rule':
      return rule ? [['nesting', selectors.nesting]] : [];
    // The parser leaves a nested rule raw unless it starts with `&`.
    case 'Raw':
      return node.value.includes('{') ? [['nesting', selectors.nesting]] : [];
    case 'PseudoClassSelector':
      return [[`:${name}`, selectors[name]]];
    case 'PseudoElementSelector':
      return [[`::${name}`, selectors[name]]];
    case 'Declaration':
      return [[property, properties[property]]];
    case 'Identifier':
      return declaration ? [[`${declaration.property}: ${name}`, properties[declaration.property]?.[name]]] : [];
    case 'Dimension':
      return [[`the unit ${node.unit}`, types.length[node.unit]]];
    case 'Function': {
      const feature = types[name] ?? types.color[name] ?? types.image[name];
      const isRelativeColour = node.children.first?.name === 'from';
      return isRelativeColour ? [[`${name}(from)`, feature?.relative_syntax]] : [[`${name}()`, feature]];
    }
    default:
      return [];
  }
}

export const cssRule = {
  meta,
  create: (context) => ({
    'TaggedTemplateExpression[tag.name="css"] > TemplateLiteral'(template) {
      const { sourceCode } = context;
      const start = template.range[0] + 1;
      // Expressions become blanks of the same length, so that positions still hold.
      const text = sourceCode
        .getText(template)
        .slice(1, -1)
        .replace(/\$\{[^}]*\}/g, (expression) => ' '.repeat(expression.length));
      const fallbacks = text.match(/@supports not [^{]+/g)?.join() ?? '';
      const hasFallback = (name) => fallbacks.includes(name.replace(/\)$/, ''));
      walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
        if (node.type === 'Atrule' && node.name === 'supports') return walk.skip;
        if (node.type === 'Declaration' && context.options[0]?.allow.includes(node.property)) return walk.skip;
        for (const [name, feature] of featuresOf(node, this)) {
          if (hasFallback(name)) continue;
          checkSupport(context, sourceCode.getLocFromIndex(start + node.loc.start.offset), name, feature);
        }
      });
    },
  }),
};
