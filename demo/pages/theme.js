import '/dist/browser/wf-chat.js';

const PRESETS = {
  Default: {},
  Forest: { accent: ['#1f7a4d'], background: ['#fbfdf9', '#111a15'], radius: [18] },
  Paper: {
    accent: ['#b4491f'],
    background: ['#fdf9f0', '#1e1a16'],
    text: ['#2b2118', '#f1e8da'],
    font: ['Charter, Georgia, serif'],
    'font-size': [17],
    radius: [6],
  },
  Terminal: {
    accent: ['#facc15'],
    background: ['#fafafa', '#0a0a0a'],
    font: ['ui-monospace, Menlo, Consolas, monospace'],
    'font-size': [13],
    radius: [0],
    spacing: [12],
  },
};

const SAMPLE = [
  { role: 'user', content: 'How do we work out the tax on an order?' },
  {
    role: 'assistant',
    tool_calls: [{ id: '1', type: 'function', function: { name: 'read_file', arguments: '{"path":"src/tax.js"}' } }],
  },
  { role: 'tool', tool_call_id: '1', content: 'export const TAX_RATE = 0.2;' },
  {
    role: 'assistant',
    content: `It is **20%** of the subtotal, [rounded](https://en.wikipedia.org/wiki/Rounding) once in \`taxOn\`:

\`\`\`js
// Prices are in cents.
const taxOn = (cents) => Math.round(cents * 0.2);
\`\`\`

| Order | Subtotal | Tax |
| --- | ---: | ---: |
| Sencha, 100 g | 12.00 | 2.40 |
| Iron teapot | 48.00 | 9.60 |`,
  },
];

const $ = (selector) => document.querySelector(selector);
const form = $('form');
const chat = $('wf-chat');
const sheet = new CSSStyleSheet();

/** Each token's fields: one, or a light and a dark one. */
const tokens = new Map();
for (const field of form.querySelectorAll('[name]')) tokens.set(field.name, [...(tokens.get(field.name) ?? []), field]);

const isChanged = (field) => field.value !== (field.defaultValue ?? field.options[0].value);

function declaration([name, fields]) {
  const values = fields.map((field) => field.value + (field.dataset.unit ?? ''));
  return `  --wf-${name}: ${values.length > 1 ? `light-dark(${values.join(', ')})` : values[0]};`;
}

/** The preview is styled by the very text that is offered for copying. */
function apply() {
  const lines = [...tokens].filter(([, fields]) => fields.some(isChanged)).map(declaration);
  const css = `:root {\n${lines.join('\n') || '  /* The defaults need no CSS. */'}\n}`;
  sheet.replaceSync(css);
  $('#css').textContent = css;
  $('#copied').textContent = '';
}

function presetButton([name, values]) {
  const button = Object.assign(document.createElement('button'), { type: 'button', textContent: name });
  button.style.setProperty('--swatch', values.accent?.[0] ?? form.accent.defaultValue);
  button.onclick = () => {
    form.reset();
    for (const [token, fields] of tokens) values[token]?.forEach((value, i) => (fields[i].value = value));
    apply();
  };
  return button;
}

$('#copy').onclick = async () => {
  try {
    await navigator.clipboard.writeText($('#css').textContent);
    $('#copied').textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren($('#css'));
    $('#copied').textContent = 'Selected: copy it by hand';
  }
};
$('#scheme').onchange = ({ target }) => (document.documentElement.dataset.theme = target.value);
$('#language').onchange = ({ target }) =>
  Object.assign(chat, { lang: target.value, dir: target.value === 'ar' ? 'rtl' : 'ltr' });
form.oninput = apply;

$('.presets').append(...Object.entries(PRESETS).map(presetButton));
document.adoptedStyleSheets = [sheet];
chat.load(SAMPLE);
apply();
