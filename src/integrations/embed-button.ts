import { css } from 'lit';
import { BUBBLE, buttonStyles, raiseToTopLayer, STAND_IN } from '../elements/launcher/button.js';
import { styles as themes } from '../elements/provider/styles.js';
import { launcherLabels } from '../i18n/en/launcher.js';
import { loaderLabels } from '../i18n/locales/loader.js';
import { tokens } from '../theme/tokens.js';

const SVG = 'http://www.w3.org/2000/svg';

const ownStyles = css`
  :host {
    display: contents;
  }
  [aria-busy='true'] svg {
    opacity: 0.5;
  }
  p {
    position: absolute;
    inset-block-end: 100%;
    padding: 10px 14px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    color: var(--_text);
    box-shadow: var(--_shadow);
    font: 15px var(--wf-font, system-ui, sans-serif);
    text-transform: none;
  }
`;

export interface StandIn {
  readonly button: HTMLElement;
  showLoading(): void;
  showFailure(): void;
}

function setAttributes<T extends Element>(element: T, attributes: Record<string, string>): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const create = (tag: string, attributes: Record<string, string>): HTMLElement =>
  setAttributes(document.createElement(tag), attributes);

function createIcon(path: string): Element {
  const svg = setAttributes(document.createElementNS(SVG, 'svg'), { viewBox: '0 0 24 24' });
  svg.append(setAttributes(document.createElementNS(SVG, 'path'), { d: path }));
  return svg;
}

function labelsFor(chat: HTMLElement): typeof launcherLabels {
  const languageTag = chat.closest<HTMLElement>('[lang]')?.lang ?? '';
  const [language] = languageTag.trim().toLowerCase().split(/[-_]/);
  return { ...launcherLabels, ...loaderLabels[language as keyof typeof loaderLabels] };
}

/** Puts a likeness of the launcher's button in `chat`, where it shows until the real one takes over. */
export function addStandIn(chat: HTMLElement): StandIn {
  const labels = labelsFor(chat);
  const host = create('span', { slot: STAND_IN, theme: chat.getAttribute('theme') ?? '' });
  const dock = create('div', { class: 'dock', popover: 'manual' });
  const button = create('button', { class: 'launcher', 'aria-label': labels.openChat });
  const failure = create('p', { role: 'alert' });
  failure.textContent = labels.chatUnavailable;

  const sheet = new CSSStyleSheet();
  sheet.replaceSync([tokens, themes, buttonStyles, ownStyles].join(''));
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];

  button.append(createIcon(BUBBLE));
  dock.append(button);
  root.append(dock);
  chat.append(host);
  raiseToTopLayer(dock);

  return {
    button,
    showLoading() {
      button.setAttribute('aria-busy', 'true');
      failure.remove();
    },
    showFailure() {
      button.removeAttribute('aria-busy');
      dock.append(failure);
    },
  };
}
