import { css } from 'lit';

export const trayStyles = css`
  :host {
    display: contents;
  }
  .tray,
  .problems {
    inline-size: 100%;
    margin: 0;
    padding: 6px 8px 2px;
  }
  .tray {
    max-block-size: 150px;
    gap: 12px;
    overflow: auto;
  }
  .tray li {
    position: relative;
  }
  .tray img,
  .tray .chip {
    block-size: 56px;
  }
  .tray img {
    inline-size: 56px;
    object-fit: cover;
  }
  .tray .chip {
    padding-inline-end: 24px;
  }
  .tray button {
    position: absolute;
    inset-block-start: -6px;
    inset-inline-end: -8px;
    inline-size: 24px;
    min-block-size: 24px;
    border-color: var(--_border);
    border-radius: 50%;
    background: var(--_background);
  }
  .tray button svg {
    scale: 0.8;
  }
  .problems {
    max-block-size: 96px;
    overflow: auto;
    color: var(--_danger);
    font-size: 0.867em;
  }
`;
