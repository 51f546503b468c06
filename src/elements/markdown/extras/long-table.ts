import { css } from 'lit';

export * from '../../../markdown/extras/long-table.js';

/** Only a long table has a style of its own. */
export const styles = [
  css`
    table[style] {
      display: block;
      min-inline-size: max(100%, var(--_least));
      overflow-wrap: anywhere;
    }
    table[style] > * {
      display: block;
      contain: layout;
    }
    table[style] tr {
      display: grid;
      contain: layout;
      grid-template-columns: var(--_columns);
    }
  `,
];
