import { css } from 'lit';

export const drawerStyles = css`
  :host {
    flex: none;
  }
  button {
    display: flex;
  }
  .notice {
    position: absolute;
    z-index: 2;
    inset-inline: 8px;
    display: flex;
    gap: 8px;
    align-items: center;
    inline-size: fit-content;
    margin: 16px auto 0;
    padding-block: 2px;
    padding-inline: 12px 2px;
    border: 1px solid color-mix(in srgb, var(--_warning) 35%, var(--_background));
    border-radius: calc(var(--_radius) * 0.83);
    background: color-mix(in srgb, var(--_warning) 7%, var(--_background));
    color: var(--_warning);
    font-size: 0.867em;
  }
  /* It lies over the provider's first corner, and takes no place in its layout. */
  :host(.wf-spare) {
    position: absolute;
    z-index: 2;
  }
  :host(.wf-spare) .notice {
    position: static;
    margin: 8px;
  }
`;
