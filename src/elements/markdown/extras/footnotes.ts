import { css } from 'lit';

export * from '../../../markdown/extras/footnotes.js';

export const styles = [
  css`
    .footnotes {
      border-top: 1px solid var(--_border);
      color: var(--_muted);
      font-size: 0.87em;
    }
    .footnotes p:last-of-type {
      display: inline;
    }
    .note-link {
      padding-inline: 0.15em;
      font-weight: 650;
      text-decoration: none;
    }
    li > .note-link {
      margin-inline-start: 0.3em;
    }
  `,
];
