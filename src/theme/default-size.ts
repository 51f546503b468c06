import { css } from 'lit';

/**
 * An element whose content never sets its size. It fills its box or, where the page gives none, takes the
 * `--_default-width` and `--_default-height` that it declares.
 */
export const defaultSize = css`
  :host {
    block-size: 100%;
    min-block-size: 0;
    contain: size layout;
    contain-intrinsic-size: var(--_default-width) var(--_default-height);
  }
  /* Safari before 17 takes the size from an empty box instead. */
  @supports not (contain-intrinsic-size: 1px) {
    :host {
      overflow: clip;
      contain: layout;
    }
    :host::before {
      content: '';
      display: block;
      inline-size: var(--_default-width);
      max-inline-size: 100%;
      block-size: var(--_default-height);
    }
  }
`;
