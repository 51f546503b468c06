import { html, render } from 'lit';
import type { Fence } from '../../markdown/context.js';
import { drawCode, type Highlighter } from '../../markdown/draw-code.js';
import { shape, type Child, type Shape } from '../../markdown/patch.js';
import { CHECK, CLOSE, COPY, icon } from '../../theme/icon.js';
import { copyText } from '../base/clipboard.js';

/** How long the Copy button says whether it copied. */
const OUTCOME_MS = 2000;

type Labels = Readonly<Record<'copy' | 'copied' | 'copyFailed' | 'markdownCode', string>>;

/** The latest code of each block. Its button is drawn once, while the code goes on growing. */
const codeOfBlock = new WeakMap<Element, string>();

export function drawCodeBlock({ code, language }: Fence, labels: Labels, highlighter?: Highlighter): Shape {
  const fill = (block: HTMLElement): Child[] => {
    codeOfBlock.set(block, code);
    const header = [shape('span', {}, [language]), drawCopyButton(block, labels)];
    const content = shape('code', { 'data-language': language || null }, drawCode(code, language, highlighter));
    const scroller = { tabindex: 0, role: 'group', 'aria-label': labels.markdownCode, dir: 'ltr', part: 'code' };
    return [shape('div', { class: 'bar', part: 'code-header' }, header), shape('pre', scroller, [content])];
  };
  return shape('div', { class: 'code', part: 'code-block' }, fill, [code, language]);
}

function drawCopyButton(block: Element, labels: Labels): Shape {
  const fill = (button: HTMLElement): void => {
    let resetTimer: number | undefined;
    const show = (iconPath: string, label: string): void => {
      render(html`${icon(iconPath)}${label}`, button);
    };
    show(COPY, labels.copy);
    button.onclick = async () => {
      button.setAttribute('aria-live', 'polite');
      // Without the last newline, which would run a command pasted into a terminal.
      const isCopied = await copyText(codeOfBlock.get(block)!.slice(0, -1));
      if (isCopied) show(CHECK, labels.copied);
      else show(CLOSE, labels.copyFailed);
      clearTimeout(resetTimer);
      resetTimer = window.setTimeout(() => {
        button.removeAttribute('aria-live');
        show(COPY, labels.copy);
      }, OUTCOME_MS);
    };
  };
  // The key is empty, so growing code does not reset the button.
  return shape('button', { class: 'quiet', part: 'code-copy' }, fill, []);
}
