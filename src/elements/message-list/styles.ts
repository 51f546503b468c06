import { css } from 'lit';

export const listStyles = css`
  .row {
    display: flow-root;
    position: relative;
    outline: none;
  }
  .row > .unseen {
    user-select: none;
  }
  .assistant {
    padding-block-end: 12px;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    min-block-size: 34px;
    margin-inline: -8px;
  }
  .user wf-chips {
    justify-content: end;
  }
  .user .actions {
    justify-content: end;
    margin-inline: 0;
  }
  .actions > span {
    margin-inline: 8px;
  }
  @media (hover) {
    .row:not(:hover, :focus-within) .actions:not([data-latest]) > button {
      opacity: 0;
    }
  }
  .versions {
    display: flex;
    align-items: center;
    font-weight: 500;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .versions button {
    inline-size: 28px;
  }
  .versions button:disabled {
    background: none;
  }
  .failed-attempt {
    display: grid;
    gap: 10px;
    padding-block-end: 12px;
  }
  .editor {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
    margin-block-end: var(--_space);
    padding: 10px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.5);
    background: var(--_surface);
  }
  .editor textarea {
    max-block-size: 240px;
    field-sizing: content;
    resize: none;
  }
  .older {
    display: flex;
    margin: 0 auto 12px;
  }
  /* It takes no room, and stays at the foot of the view as the messages scroll past. */
  .foot {
    position: sticky;
    inset-block-end: 0;
  }
  .jump {
    position: absolute;
    inset-block-end: 12px;
    inset-inline: 0;
    inline-size: fit-content;
    min-block-size: 36px;
    margin: auto;
    padding-inline: 9px;
    border-radius: 18px;
    box-shadow: 0 2px 10px #00000026;
  }
  .jump.primary {
    padding-inline: 16px;
  }
`;
