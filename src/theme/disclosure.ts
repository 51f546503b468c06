import { css } from 'lit';

/** The chevron of a button that folds something: it points along the line when shut, and down when open. */
export const disclosure = css`
  .chevron {
    display: flex;
    color: var(--_muted);
  }
  .chevron:dir(rtl) {
    rotate: 180deg;
  }
  [aria-expanded='true'] > .chevron {
    rotate: 90deg;
  }
`;
