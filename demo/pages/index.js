const chat = document.querySelector('wf-chat');
const byId = (id) => document.getElementById(id);

function speak(protocol) {
  byId('protocol').value = protocol;
  if ((chat.protocol ?? 'wf') === protocol) return;
  Object.assign(chat, { protocol, endpoint: protocol === 'channel' ? '/ws' : '/api/chat' });
  chat.clear();
}

const SETTINGS = {
  protocol: ({ value }) => speak(value),
  theme: ({ value }) => (document.documentElement.dataset.theme = value),
  language: ({ value }) => Object.assign(chat, { lang: value, dir: value === 'ar' ? 'rtl' : 'ltr' }),
  save: ({ checked }) => {
    chat.storageKey = checked ? 'demo' : undefined;
    sessionStorage.setItem('save', checked);
  },
  debug: ({ checked }) => (chat.debug = checked),
};
document.querySelector('form').addEventListener('change', ({ target }) => SETTINGS[target.id](target));
byId('save').checked = sessionStorage.getItem('save') === 'true';
SETTINGS.save(byId('save'));

byId('prompts').addEventListener('click', ({ target }) => {
  if (!target.matches('button')) return;
  chat.scrollIntoView({ block: 'nearest' });
  if (target.dataset.protocol) speak(target.dataset.protocol);
  if (target.value) chat.send(target.value);
});

byId('long').addEventListener('click', () => {
  speak('wf');
  const turn = (n) => [
    { role: 'user', content: `What is ${n} squared?` },
    { role: 'assistant', content: `${n} × ${n} = **${(n * n).toLocaleString('en')}**` },
  ];
  chat.load(Array.from({ length: 5000 }, (_, index) => turn(index + 1)).flat());
});

byId('commands').addEventListener('click', () => chat.controller.setDraft({ text: '/' }));

chat.commands = [
  {
    name: 'search',
    description: 'Search the project',
    run: (words) => chat.send(`Search the project for ${words || 'the tax rate'}`),
  },
];

const { provider, model } = await (await fetch('/api/status')).json();
byId('model').textContent =
  provider === 'scripted'
    ? 'The model here is scripted; its tools do real work in a temporary folder. For a real one, set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL.'
    : `The model is ${model}. Its tools work in a temporary folder.`;
