import { css } from 'lit';

export const panelStyles = css`
  .unread {
    position: absolute;
    inset-block-start: -2px;
    inset-inline-end: -2px;
    border: 7px solid #e11d48;
    border-radius: 50%;
    box-shadow: 0 0 0 2px var(--_background);
  }
  /* The launcher sets --_top and --_height to what a keyboard on the screen leaves visible. */
  .panel {
    --_lift: calc(var(--_bottom) + var(--_size) + 12px);
    position: absolute;
    inset: auto;
    inset-block-end: max(var(--_size) + 12px, 100dvh - var(--_top, 0px) - var(--_height, 100dvh) - var(--_bottom) + 12px);
    inline-size: var(--wf-panel-width, 400px);
    block-size: var(--wf-panel-height, 680px);
    max-inline-size: 100%;
    max-block-size: min(100dvh - var(--_lift) - 16px, var(--_height, 100dvh) - 24px);
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: var(--_radius);
    background: var(--_background);
    color: inherit;
    box-shadow: var(--_shadow);
    animation: rise 0.16s ease-out;
  }
  .panel:modal {
    position: fixed;
    inset: var(--_top, 0) 0 auto;
    inline-size: 100%;
    block-size: var(--_height, 100%);
    max-block-size: none;
    box-shadow: none;
  }
  .panel:modal .frame {
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
    border: 0;
    border-radius: 0;
  }
  /* In older browsers a backdrop inherits no tokens. */
  .panel::backdrop {
    background: var(--_background, Canvas);
  }
  .panel:not(:modal) .close {
    display: none;
  }
  @keyframes rise {
    from {
      translate: 0 8px;
    }
  }
`;
