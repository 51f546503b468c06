// `embed.js`, a classic script. It adds a `<wf-chat launcher>` with the script's `data-` attributes, and loads the
// element's code only when someone wants it.
import { wasOpen } from '../elements/launcher/saved-open.js';
import { addStandIn } from './embed-button.js';

const script = document.currentScript as HTMLScriptElement | null;
if (!script) throw new Error('embed.js is a classic script: remove type="module" from its tag.');
const { attributes, dataset, nonce, src } = script;
const chatUrl = new URL('wf-chat.js', src).href;

function addChat(): HTMLElement {
  const chat = document.createElement('wf-chat');
  chat.toggleAttribute('launcher', true);
  chat.style.display = 'contents';
  for (const { name, value } of attributes) {
    if (name.startsWith('data-wf-')) chat.style.setProperty(`--${name.slice(5)}`, value);
    else if (name.startsWith('data-') && value !== 'false') chat.setAttribute(name.slice(5), value);
  }
  chat.toggleAttribute('open', wasOpen(dataset.storageKey) ?? chat.hasAttribute('open'));
  return document.body.appendChild(chat);
}

function start(): void {
  const launchers = [...document.querySelectorAll('wf-chat[launcher]')];
  if (launchers.some((other) => other.getAttribute('endpoint') === dataset.endpoint)) return;
  const chat = addChat();
  const { button, showFailure } = addStandIn(chat);

  // Fetched but not run: a pointer passing by opens no connection, and the button cannot change in mid-click.
  const preload = Object.assign(document.createElement('link'), { rel: 'modulepreload', href: chatUrl, nonce });
  button.onpointerenter = button.onfocus = () => preload.isConnected || document.head.append(preload);
  button.onclick = () => chat.toggleAttribute('open', true);

  const loadIfOpen = (): void => {
    if (!chat.hasAttribute('open')) return;
    button.ariaBusy = 'true';
    import(/* @vite-ignore */ chatUrl).catch((error) => {
      console.error(error);
      button.ariaBusy = null;
      chat.removeAttribute('open');
      showFailure();
    });
  };
  new MutationObserver(([change]) => {
    if (change!.oldValue !== null) return;
    // The launcher passes the focus on from here, unless the visitor has gone elsewhere by then.
    button.focus();
    loadIfOpen();
  }).observe(chat, { attributeFilter: ['open'], attributeOldValue: true });
  loadIfOpen();
}

if (document.body) start();
else document.addEventListener('DOMContentLoaded', start);
