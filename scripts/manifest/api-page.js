const INTRO = `# Element reference

<!-- Written by \`npm run manifest\` from the elements and their JSDoc. Do not edit. -->

\`\`\`html
<wf-chat endpoint="/api/chat" heading="Support"></wf-chat>
\`\`\`

A property with no attribute is set from script. Every event bubbles and crosses shadow roots. The same facts are in \`custom-elements.json\`, for editors and other tools.`;

const code = (text) => (text ? `\`${text}\`` : '');
const cell = (text = '') => text.replaceAll('|', '\\|').replace(/\s+/g, ' ');
const link = (tagName) => `[\`<${tagName}>\`](#${tagName})`;
const typeOf = ({ type }) => type?.text.replace(/ \| undefined$/, '');

function signature({ name, parameters = [], return: result }) {
  const list = parameters.map((one) => {
    const isOptional = one.optional || one.default;
    return `${one.name}${isOptional ? '?' : ''}${one.type ? `: ${typeOf(one)}` : ''}`;
  });
  return `${name}(${list.join(', ')})${result?.type.text === 'void' || !result ? '' : `: ${result.type.text}`}`;
}

function table(title, headings, rows) {
  if (!rows.length) return [];
  const lines = [headings, headings.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`);
  return [`### ${title}`, lines.join('\n')];
}

function section(element, elements) {
  const parent = elements.find(({ name }) => name === element.superclass?.name);
  const own = (items = []) => items.filter(({ inheritedFrom }) => !(parent && inheritedFrom));
  const described = (items) => own(items).map(({ name, description }) => [code(name) || '(default)', description]);
  const fields = own(element.members).filter(({ kind }) => kind === 'field');
  const methods = own(element.members).filter(({ kind }) => kind === 'method');
  return [
    `## \`<${element.tagName}>\``,
    element.description,
    parent && `It also has the properties, methods and events of ${link(parent.tagName)}.`,
    ...table(
      'Properties',
      ['Property', 'Attribute', 'Type', 'Description'],
      fields.map((field) => [
        code(field.name) + (field.readonly ? ' (read-only)' : ''),
        code(field.attribute),
        code(typeOf(field)),
        field.description,
      ]),
    ),
    ...table(
      'Methods',
      ['Method', 'Description'],
      methods.map((method) => [code(signature(method)), method.description]),
    ),
    ...table(
      'Events',
      ['Event', 'Type', 'Description'],
      own(element.events).map((event) => [code(event.name), code(typeOf(event)), event.description]),
    ),
    ...table('Slots', ['Slot', 'Description'], described(element.slots)),
    ...table('CSS parts', ['Part', 'Description'], described(element.cssParts)),
    ...table('CSS properties', ['Property', 'Description'], described(element.cssProperties)),
  ].filter(Boolean);
}

/** The whole elements, which most readers came for, go before their parts. */
const FIRST = ['wf-chat', 'wf-provider', 'wf-console'];
const rank = ({ tagName }) => (FIRST.includes(tagName) ? FIRST.indexOf(tagName) : FIRST.length);

export function apiPage(elements) {
  const ordered = elements.toSorted((a, b) => rank(a) - rank(b));
  const contents = ordered.map(({ tagName }) => link(tagName)).join(' · ');
  return `${[INTRO, contents, ...ordered.flatMap((element) => section(element, elements))].join('\n\n')}\n`;
}
