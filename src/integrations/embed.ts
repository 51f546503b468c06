// `embed.js`, a classic script. It adds a `<wf-chat launcher>` with the script's `data-` attributes, and loads the
// element's code only when someone wants it.
import { wasOpen } from '../elements/launcher/saved-open.js';
import { addStandIn } from './embed-button.js';

const script = document.currentScript as HTMLScriptElement | null;
if (!script) throw new Error('embed.js is a classic script: remove type="module" from its tag.');
const { attributes, dataset, nonce, src } = script;
const chatUrl = new URL('wf-chat.js', src).href;

/** Fetched but not run: a pointer passing by opens no connection, and the button cannot change in mid-click. */
const preload = Object.assign(document.createElement('link'), { rel: 'modulepreload', href: chatUrl, nonce });

function preloadChat(): void {
  if (!preload.isConnected) document.head.append(preload);
}

const FIRST_UNESCAPED_LETTER = /(?<!%.?)[a-z]/i;
const percentEncode = (letter: string): string => `%${letter.charCodeAt(0).toString(16)}`;
const retryFolder = new URL('.', src);

/**
 * Most browsers remember a failed import until the page reloads, so a retry needs a new URL. A query string will not
 * do, since the chunks import `../wf-chat.js` without it. A new spelling of the folder, `%64ist` for `dist`, carries
 * over to them, and is the same folder to the server.
 */
async function importChat(): Promise<void> {
  try {
    await import(/* @vite-ignore */ chatUrl);
  } catch {
    retryFolder.pathname = retryFolder.pathname.replace(FIRST_UNESCAPED_LETTER, percentEncode);
    await import(/* @vite-ignore */ `${retryFolder}wf-chat.js`);
  }
}

function addChat(): HTMLElement {
  const chat = document.createElement('wf-chat');
  chat.toggleAttribute('launcher', true);
  chat.style.display = 'contents';
  for (const { name, value } of attributes) {
    if (!name.startsWith('data-')) continue;
    const setting = name.slice('data-'.length);
    if (setting.startsWith('wf-')) chat.style.setProperty(`--${setting}`, value);
    else if (value !== 'false') chat.setAttribute(setting, value);
  }
  chat.toggleAttribute('open', wasOpen(dataset.storageKey) ?? chat.hasAttribute('open'));
  return document.body.appendChild(chat);
}

function whenOpened(chat: HTMLElement, listener: () => void): void {
  const observer = new MutationObserver(([change]) => {
    const wasClosed = change!.oldValue === null;
    if (wasClosed && chat.hasAttribute('open')) listener();
  });
  observer.observe(chat, { attributeFilter: ['open'], attributeOldValue: true });
}

function start(): void {
  const launchers = [...document.querySelectorAll('wf-chat[launcher]')];
  if (launchers.some((other) => other.getAttribute('endpoint') === dataset.endpoint)) return;
  const chat = addChat();
  const { button, showLoading, showFailure } = addStandIn(chat);

  function open(): void {
    chat.toggleAttribute('open', true);
  }

  async function load(): Promise<void> {
    showLoading();
    try {
      await importChat();
    } catch (error) {
      console.error(error);
      chat.removeAttribute('open');
      showFailure();
      addEventListener('online', retry, { once: true });
    }
  }

  /** The panel opens only for a visitor who is still waiting at the button. */
  function retry(): void {
    if (button.matches(':focus')) open();
    else load();
  }

  button.addEventListener('pointerenter', preloadChat);
  button.addEventListener('focus', preloadChat);
  button.addEventListener('click', open);
  whenOpened(chat, () => {
    // The launcher passes the focus on from here, unless the visitor has gone elsewhere by then.
    button.focus();
    load();
  });
  if (chat.hasAttribute('open')) load();
}

if (document.body) start();
else document.addEventListener('DOMContentLoaded', start);
