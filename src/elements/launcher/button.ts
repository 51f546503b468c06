// The floating button, as both the launcher and `embed.js` draw it. The loader bundles all that this file imports.
import { css } from 'lit';

export const BUBBLE =
  'M12 4c-5 0-8.5 3.4-8.5 7.6 0 2 .8 3.8 2.2 5.1L5 20.5l4.1-1.7q1.4.4 2.9.4c5 0 8.5-3.4 8.5-7.6S17 4 12 4';

/** The slot in which the loader's button stands in for the real one. */
export const STAND_IN = 'stand-in';

/** Moves the dock above any transform, clip or z-index in the page. Without popovers it relies on its own z-index. */
export function raiseToTopLayer(dock: HTMLElement): void {
  // eslint-disable-next-line browsers/api -- Guarded.
  if ('showPopover' in dock && !dock.matches(':popover-open')) dock.showPopover();
}

export const buttonStyles = css`
  .dock {
    --_size: var(--wf-launcher-size, 56px);
    --_bottom: calc(var(--wf-launcher-bottom, 20px) + env(safe-area-inset-bottom));
    --_side: var(--wf-launcher-side, 20px);
    --_shadow: var(--wf-shadow, 0 2px 6px #0000001f, 0 12px 36px #0000002e);
    position: fixed;
    z-index: 2147483647;
    inset-block: auto var(--_bottom);
    inset-inline: var(--_side);
    display: flex;
    justify-content: var(--wf-launcher-align, end);
    inline-size: auto;
    margin: 0;
    padding: 0;
    border: 0;
    overflow: visible;
    background: none;
    color: inherit;
    pointer-events: none;
  }
  .dock > * {
    pointer-events: auto;
  }
  .dock .launcher {
    position: relative;
    display: grid;
    place-content: center;
    inline-size: var(--_size);
    block-size: var(--_size);
    padding: 0;
    border: 1px solid transparent;
    border-radius: 50%;
    background: var(--_accent);
    color: var(--_on-accent);
    box-shadow: var(--_shadow);
    cursor: pointer;
  }
  .launcher:hover {
    scale: 1.05;
  }
  .launcher:focus-visible {
    outline: 2px solid var(--_link);
    outline-offset: 2px;
  }
  .launcher svg {
    inline-size: calc(var(--_size) / 2);
    block-size: calc(var(--_size) / 2);
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  @media print {
    .dock {
      display: none;
    }
  }
`;
