import { css } from 'lit';

export const messageStyles = css`
  .row {
    display: flow-root;
    position: relative;
    outline: none;
  }
  .row > .unseen {
    user-select: none;
  }
  .row > :not(.unseen, .actions) ~ :not(.actions) {
    margin-block-start: 10px;
  }
  .row > wf-tool-card + :is(wf-tool-card, wf-approval-card):not(.actions) {
    margin-block-start: 6px;
  }
  .assistant {
    padding-block-end: 12px;
  }
  .bubble {
    inline-size: fit-content;
    max-inline-size: 85%;
    margin-inline-start: auto;
    padding: 8px 14px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 1.5);
    background: var(--wf-user-background, color-mix(in srgb, var(--_accent) 12%, var(--_background)));
    color: var(--wf-user-text, var(--_text));
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    min-block-size: 34px;
    margin-inline: -8px;
  }
  .user .actions {
    justify-content: end;
    margin-inline: 0;
  }
  .actions span {
    margin-inline: 8px;
  }
  @media (hover) {
    .row:not(:hover, :focus-within) .actions:not([data-latest]) button {
      opacity: 0;
    }
  }
  .activity {
    display: flex;
    align-items: center;
    gap: 8px;
    margin: 0;
    font-size: 0.933em;
  }
  .activity::before {
    content: '';
    border: 4px solid var(--_accent);
    border-radius: 50%;
    animation: pulse 0.7s infinite alternate;
  }
  @keyframes pulse {
    to {
      opacity: 0.25;
    }
  }
  .notice {
    margin: 0;
    padding-inline-start: 10px;
    border-inline-start: 2px solid var(--_border);
  }
  [data-level='warn'] {
    border-color: var(--_warning);
  }
  [data-level='error'] {
    border-color: var(--_danger);
  }
  .callout {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 10px 14px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_surface);
    font-size: 0.933em;
  }
  .callout > div {
    flex: 1 1 180px;
    min-inline-size: 0;
  }
  .error {
    border-color: color-mix(in srgb, var(--_danger) 30%, var(--_background));
    background: color-mix(in srgb, var(--_danger) 5%, var(--_background));
  }
  .error b {
    color: var(--_danger);
    font-weight: 600;
  }
  .older {
    display: flex;
    margin: 0 auto 12px;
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
