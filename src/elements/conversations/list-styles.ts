import { css } from 'lit';

export const listStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-block-size: 0;
  }
  .tools {
    display: flex;
    gap: 4px;
    align-items: center;
    padding: 8px;
  }
  .field {
    min-inline-size: 0;
    padding-block: 4px;
  }
  .scroller {
    position: relative;
    flex: 1;
    padding: 0 8px 8px;
    overflow: hidden auto;
    overscroll-behavior: contain;
  }
  p {
    margin: 24px 8px;
    text-align: center;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
    display: flex;
    align-items: center;
    min-block-size: 40px;
    margin-block-end: 2px;
    border-radius: calc(var(--_radius) * 0.67);
  }
  li:hover {
    background: var(--_surface);
  }
  li.current {
    background: color-mix(in srgb, var(--_accent) 11%, transparent);
  }
  li button {
    outline-offset: -2px;
  }
  li > button,
  li > button:hover {
    border: 0;
    background: none;
  }
  .open {
    flex: 1;
    gap: 10px;
    align-self: stretch;
    justify-content: space-between;
    min-inline-size: 0;
    padding-inline: 10px;
    font-weight: 400;
  }
  .open.beside-menu {
    padding-inline-end: 2px;
  }
  .current .title {
    font-weight: 600;
  }
  .title {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  time {
    flex: none;
  }
  .dots:hover {
    color: var(--_text);
  }
  .dots svg {
    stroke-width: 3;
  }
  [role='menu'] {
    position: absolute;
    z-index: 1;
    inset-block-start: 100%;
    inset-inline-end: 0;
    display: grid;
    padding: 4px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.83);
    background: var(--_background);
    box-shadow: 0 6px 20px #0002;
  }
  [role='menuitem'] {
    justify-content: start;
    border: 0;
    font-weight: 400;
  }
  .delete {
    color: var(--_danger);
  }
  .question {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 8px;
    justify-content: end;
    padding: 8px 10px;
    border-radius: inherit;
    background: var(--_surface);
    font-size: 0.9em;
  }
  .question span {
    flex: 100%;
    overflow-wrap: anywhere;
  }
  .more {
    inline-size: 100%;
  }
  @media (forced-colors: active) {
    li.current {
      outline: 1px solid Highlight;
      outline-offset: -1px;
    }
  }
`;
