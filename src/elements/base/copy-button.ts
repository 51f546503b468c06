import { html, nothing, type TemplateResult } from 'lit';
import { markdownLabels } from '../../i18n/en/markdown.js';
import { CHECK, COPY, icon } from '../../theme/icon.js';
import { copyText } from './clipboard.js';
import type { WfElement } from './element.js';
import { remembered } from './memory.js';

const COPIED_MS = 2000;

/** A Copy button, and the words that say for a moment whether it worked. */
export function copyButton(
  host: WfElement,
  key: string,
  text: () => string,
): { button: TemplateResult; outcome: unknown } {
  const labels = host.strings(markdownLabels);
  const copied = remembered<boolean>(host, `${key} copied`);
  const copy = async (): Promise<void> => {
    copied.set(await copyText(text()));
    setTimeout(() => copied.set(undefined), COPIED_MS);
  };
  const words = copied.value ? labels.copied : labels.copyFailed;
  return {
    button: html`<button class="icon" aria-label=${labels.copy} title=${labels.copy} @click=${copy}>
      ${icon(copied.value ? CHECK : COPY)}
    </button>`,
    outcome: copied.value === undefined ? nothing : html`<span role="alert">${words}</span>`,
  };
}
