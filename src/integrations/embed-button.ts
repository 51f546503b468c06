import { BUBBLE, buttonStyles, STAND_IN } from '../elements/launcher/button.js';
import { styles as themes } from '../elements/provider/styles.js';
import { launcherLabels } from '../i18n/en/launcher.js';
import { loaderLabels } from '../i18n/locales/loader.js';
import { tokens } from '../theme/tokens.js';
import { css } from 'lit';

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

/** Puts a likeness of the launcher's button in `chat`, where it shows until the real one takes over. */
export function addStandIn(chat: HTMLElement): { button: HTMLButtonElement; showFailure(): void } {
  const add = <Tag extends keyof HTMLElementTagNameMap>(parent: ParentNode, tag: Tag): HTMLElementTagNameMap[Tag] =>
    parent.appendChild(document.createElement(tag));
  const language = chat.closest<HTMLElement>('[lang]')?.lang.trim().toLowerCase().split(/[-_]/)[0];
  const labels = { ...launcherLabels, ...loaderLabels[language as keyof typeof loaderLabels] };

  const standIn = add(chat, 'span');
  standIn.slot = STAND_IN;
  standIn.setAttribute('theme', chat.getAttribute('theme') ?? '');
  const root = standIn.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync([tokens, themes, buttonStyles, ownStyles].join(''));
  root.adoptedStyleSheets = [sheet];

  const dock = Object.assign(add(root, 'div'), { className: 'dock', popover: 'manual' });
  const button = Object.assign(add(dock, 'button'), { className: 'launcher', ariaLabel: labels.openChat });
  const svg = button.appendChild(document.createElementNS(SVG, 'svg'));
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', BUBBLE);
  dock.showPopover();

  return {
    button,
    showFailure() {
      dock.querySelector('p')?.remove();
      Object.assign(add(dock, 'p'), { role: 'alert', textContent: labels.chatUnavailable });
    },
  };
}
