import { html, render } from 'lit';
import type { Fence } from '../../markdown/context.js';
import { drawCode } from '../../markdown/draw-code.js';
import { h, type Child, type Shape } from '../../markdown/patch.js';
import { CHECK, CLOSE, COPY, icon } from '../../theme/icon.js';
import { copyText } from '../base/clipboard.js';
import { Lazy } from '../../platform/lazy.js';
import type { MarkdownView } from './view.js';

const OUTCOME_MS = 2000;

const highlighting = new Lazy(() => import('./extras/highlight.js'));

export function drawCodeBlock(view: MarkdownView, { code, language }: Fence): Shape {
  const fill = (block: HTMLElement): Child[] => {
    sources.set(block, code);
    const highlight = language ? view.use(highlighting)?.highlighterFor(view, language) : undefined;
    const button = h('button', { class: 'quiet', part: 'code-copy' }, (button) => fillCopy(view, button, block), []);
    const scroller = { tabindex: 0, role: 'group', 'aria-label': view.labels.markdownCode, dir: 'ltr', part: 'code' };
    return [
      h('div', { class: 'bar', part: 'code-header' }, [h('span', {}, [language]), button]),
      h('pre', scroller, [h('code', { 'data-language': language || null }, drawCode(code, language, highlight))]),
    ];
  };
  return h('div', { class: 'code', part: 'code-block' }, fill, [code, language]);
}

/** The latest code of each block, which its button outlives. */
const sources = new WeakMap<Element, string>();

function fillCopy(view: MarkdownView, button: HTMLElement, block: Element): void {
  const show = (path: string, label: string): unknown => render(html`${icon(path)}${label}`, button);
  const rest = (): unknown => show(COPY, view.labels.copy);
  let timer: number | undefined;
  rest();
  button.onclick = async () => {
    button.ariaLive = 'polite';
    // Without the last newline, which would run a command pasted into a terminal.
    if (await copyText(sources.get(block)!.slice(0, -1))) show(CHECK, view.labels.copied);
    else show(CLOSE, view.labels.copyFailed);
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      button.ariaLive = null;
      rest();
    }, OUTCOME_MS);
  };
}
