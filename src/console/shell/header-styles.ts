import { css } from 'lit';

/** The bars at the top of the chat, the sidebar and a panel. */
export const headerStyles = css`
  .header,
  .title-bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 4px 8px;
    min-block-size: 56px;
    padding: 6px 10px;
    line-height: 1.35;
  }
  .title-bar {
    padding-inline-start: 18px;
  }
  .header,
  .panel .title-bar {
    border-block-end: 1px solid var(--_border);
  }
  .header > .icon svg {
    scale: 1.125;
  }
  .header > :first-child:dir(rtl) {
    scale: -1 1;
  }
  /* Chrome before 120 has no :dir(). */
  @supports not selector(:dir(rtl)) {
    :host-context([dir='rtl']) .header > :first-child {
      scale: -1 1;
    }
  }
  .facts {
    display: flex;
    gap: 12px;
    overflow: hidden;
    font-size: 0.8em;
    white-space: nowrap;
  }
  .id {
    flex-shrink: 100;
    min-inline-size: 4em;
    max-inline-size: 9.5em;
  }
  .gauges {
    display: flex;
    align-items: center;
    gap: 16px;
  }
  .context {
    min-inline-size: 120px;
    font-size: 0.8em;
    white-space: nowrap;
  }
  .context div {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    margin-block-end: 3px;
  }
  .modes {
    display: flex;
    margin-inline-start: auto;
    padding: 2px;
    border-radius: calc(var(--_radius) * 0.75);
    background: color-mix(in srgb, var(--_text) 6%, var(--_background));
  }
  .modes button {
    min-block-size: 26px;
    padding: 0 10px;
    border-radius: calc(var(--_radius) * 0.6);
    font-size: 0.85em;
  }
  .modes [aria-pressed='true'] {
    border-color: var(--_border);
    background: var(--_background);
    color: var(--_text);
  }
  @container (width < 620px) {
    .header {
      flex-wrap: wrap;
    }
    .gauges {
      flex: 100%;
      order: 1;
      padding-inline-start: 8px;
    }
    .context {
      flex: 0 1 220px;
    }
  }
  @container (width < 420px) {
    /* There is no room for a useful part of the session's id. */
    .id:not(:only-child) {
      display: none;
    }
  }
`;
