import { css } from 'lit';

/** For parts that lie in a `.row`. */
export const partStyles = css`
  .row > :not(.unseen, .actions) ~ :not(.actions) {
    margin-block-start: 10px;
  }
  .row > wf-tool-card + :is(wf-tool-card, wf-approval-card):not(.actions) {
    margin-block-start: 6px;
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
`;
