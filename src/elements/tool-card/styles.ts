import { css } from 'lit';

export const cardStyles = css`
  .card {
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
  }
  .head {
    position: relative;
    display: flex;
    gap: 8px;
    inline-size: 100%;
    min-block-size: 38px;
    padding-inline: 12px 8px;
    border: 0;
    border-radius: calc(var(--_radius) - 1px);
    outline-offset: -2px;
    font-weight: 400;
    text-align: start;
    white-space: nowrap;
  }
  .head:not(:last-child) {
    border-end-start-radius: 0;
    border-end-end-radius: 0;
  }
  .name {
    color: var(--_text);
    font: 500 0.96em var(--_mono);
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .summary {
    flex: 1 1 0;
    overflow: hidden;
    text-overflow: ellipsis;
    text-align: match-parent;
  }
  .figure {
    font-size: 0.9em;
    font-variant-numeric: tabular-nums;
  }
  .state {
    display: flex;
  }
  .preparing,
  .active {
    color: var(--_link);
    animation: spin 0.9s linear infinite;
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  .done {
    color: var(--_success);
  }
  .waiting {
    color: var(--_warning);
  }
  .failed,
  .failure {
    color: var(--_danger);
  }
  .failure,
  .progress {
    padding: 0 12px 10px;
    font-size: 0.867em;
  }
  progress {
    margin-block-start: 4px;
  }
  .section {
    display: block;
    padding: 10px 12px;
    border-block-start: 1px solid var(--_border);
  }
  .data {
    background: var(--_surface);
  }
  .caption {
    color: var(--_muted);
    font-size: 0.8em;
    font-weight: 600;
  }
  wf-diff {
    border-block-start: 1px solid var(--_border);
  }
`;
