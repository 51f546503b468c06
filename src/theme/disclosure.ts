import { css } from 'lit';

/** The chevron of a button that folds something: it points along the line when shut, and down when open. */
export const disclosure = css`
  .chevron {
    display: flex;
    color: var(--_muted);
  }
  @supports selector(:dir(rtl)) {
    .chevron:dir(rtl) {
      rotate: 180deg;
    }
  }
  /* For Chrome before 120. JSON runs left to right on any page. */
  @supports not selector(:dir(rtl)) {
    :host-context([dir='rtl']):host(:not(wf-json)) :not([aria-expanded='true'], [dir='ltr'] *) > .chevron {
      rotate: 180deg;
    }
  }
  [aria-expanded='true'] > .chevron {
    rotate: 90deg;
  }
`;
