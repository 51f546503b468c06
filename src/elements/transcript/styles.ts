import { css } from 'lit';

export const styles = css`
  :host {
    --_default-width: 400px;
    --_default-height: 400px;
  }
  .log {
    position: absolute;
    inset: 0;
    overflow: hidden auto;
    /* The viewport keeps the reader's place itself, since not every browser does. */
    overflow-anchor: none;
    overscroll-behavior: contain;
    contain: strict;
    background: var(--_background);
    outline-offset: -2px;
  }
  wf-message-list {
    display: flow-root;
    max-inline-size: calc(var(--_width) + var(--_space) * 2);
    margin-inline: auto;
    padding: var(--_space);
  }
  .sent {
    padding-block-end: 34px;
  }
  .empty {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: center;
    place-content: safe center;
    padding: var(--_space);
    text-align: center;
  }
  .greeting {
    margin: 0 0 20px;
    font-size: 1.5em;
    font-weight: 600;
    line-height: 1.3;
  }
  .suggestions {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 8px;
    max-inline-size: 560px;
  }
  .suggestions button {
    padding: 8px 14px;
    border-radius: calc(var(--_radius) * 1.5);
    font-weight: 400;
  }
`;
