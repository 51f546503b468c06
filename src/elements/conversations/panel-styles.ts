import { css } from 'lit';

export const panelStyles = css`
  :host {
    display: contents;
  }
  .scrim,
  .drawer {
    position: absolute;
    z-index: 3;
    inset-block: 0;
    inset-inline-end: 0;
    animation: appear 0.14s ease-out;
  }
  .scrim {
    inset-inline-start: 0;
    background: #0005;
  }
  .drawer {
    display: flex;
    flex-direction: column;
    inline-size: clamp(min(100%, 280px), 100% - 44px, 360px);
    border-inline-start: 1px solid var(--_border);
    outline: none;
    background: var(--_background);
  }
  .top {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding-block-start: 8px;
    padding-inline: 18px 8px;
    font-weight: 600;
  }
  [role='alert'] {
    padding-inline: 18px;
    color: var(--_danger);
    font-size: 0.867em;
  }
  wf-conversation-list {
    flex: 1;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
`;
