import { css } from 'lit';

export const styles = css`
  :host {
    flex: none;
    border-block-start: 1px solid var(--_border);
    background: var(--_surface);
    font-size: 13px;
    line-height: 1.45;
    direction: ltr;
  }
  summary {
    display: flex;
    align-items: center;
    gap: 8px;
    list-style: none;
    cursor: pointer;
    white-space: nowrap;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary:focus-visible,
  .log:focus-visible {
    outline-offset: -2px;
  }
  .bar {
    min-block-size: 34px;
    padding-inline: 12px;
  }
  .bar svg {
    inline-size: 14px;
    color: var(--_muted);
  }
  [open] > .bar svg {
    rotate: 90deg;
  }
  .clipped {
    flex: 1;
    min-inline-size: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
    color: var(--_muted);
    font-weight: 400;
  }
  .count {
    padding: 1px 8px;
    border: 1px solid;
    border-radius: 99px;
    color: var(--_warning);
    font-size: 12px;
    font-weight: 600;
  }
  /* A reversed column stays at its end as rows come, unless the reader has scrolled away. */
  .log {
    display: flex;
    flex-direction: column-reverse;
    max-block-size: min(280px, 36vh);
    overflow: auto;
    overscroll-behavior: contain;
    border-block: 1px solid var(--_border);
    background: var(--_background);
  }
  .heading {
    position: sticky;
    inset-block-start: 0;
    display: flex;
    gap: 8px;
    padding: 5px 12px;
    background: var(--_surface);
    white-space: nowrap;
  }
  .event {
    font: 12px / 1.5 var(--_mono);
  }
  .event summary {
    min-block-size: 24px;
    padding-inline: 12px;
  }
  .event summary:hover {
    background: var(--_surface);
  }
  .time {
    flex: none;
    inline-size: 8ch;
    color: var(--_muted);
    text-align: end;
  }
  .name {
    max-inline-size: 55%;
    overflow: hidden;
    text-overflow: ellipsis;
    color: var(--_link);
  }
  pre {
    margin: 0 12px 6px;
    padding: 8px;
    border-radius: 6px;
    background: var(--_surface);
    font: inherit;
  }
  p {
    margin: 8px 12px;
    overflow-wrap: anywhere;
  }
  .finding {
    padding-inline-start: 10px;
    border-inline-start: 3px solid var(--_warning);
  }
  .finding strong {
    display: block;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    padding: 6px 12px;
  }
  button {
    min-block-size: 28px;
    font-size: 12px;
  }
`;
