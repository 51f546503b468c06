import { html, type TemplateResult } from 'lit';

/** Draws a stroked path on a 24-unit grid. Paths live beside their users, so that each loads with its own. */
export const icon = (path: string): TemplateResult =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;

export const CLOSE = 'M6 6l12 12M18 6L6 18';
export const CHEVRON = 'M9 6l6 6-6 6';
export const CHECK = 'M5 13l4.5 4.5L19 7';
export const COPY = 'M9 9h11v11H9zM5 15H4V4h11v1';
