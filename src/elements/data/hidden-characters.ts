import { html } from 'lit';

/** Characters that draw nothing, draw as a plain space, or reorder their neighbours. */
const HIDDEN = /(?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Those, and stretches of blank that could push what follows out of sight. */
const SUSPECT = new RegExp(`(${HIDDEN.source}|\\n(?:[ \\t]{0,40}\\n){3,}|[ \\t]{41,})`, 'u');

/** As JSON would write it, so that the result can stand in a JSON string. */
const escape = (character: string): string =>
  character === '\r'
    ? '\\r'
    : character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`);

export const escapeHidden = (text: string): string => text.replace(HIDDEN, escape);

function renderSuspect(run: string): unknown {
  if (run[0] === '\n') return html`<mark>⏎ × ${run.split('\n').length - 1}</mark>${'\n'}`;
  return html`<mark>${/^[ \t]/.test(run) ? `␣ × ${run.length}` : escape(run)}</mark>`;
}

/** Text with nothing to hide behind: what could not be seen is spelled out, and marked. */
export const renderExactly = (text: string): unknown[] =>
  text.split(SUSPECT).map((piece, index) => (index % 2 ? renderSuspect(piece) : piece));
