import { css } from 'lit';

export const styles = css`
  :host {
    --_default-width: 1000px;
    --_default-height: 100dvh;
  }
  .frame {
    position: absolute;
    inset: 0;
    display: flex;
    overflow: clip;
    isolation: isolate;
    background: var(--_background);
  }
  .main,
  .chat,
  .panel {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-inline-size: 0;
  }
  .work {
    position: relative;
    display: flex;
    flex: 1;
    min-block-size: 0;
  }
  .chat {
    container-type: inline-size;
    overflow: hidden auto;
  }
  wf-transcript {
    flex: 1 0 72px;
    block-size: auto;
  }
  wf-load-notice,
  wf-composer {
    align-self: center;
    inline-size: min(100% - var(--_space) * 1.5, var(--_width) + var(--_space) * 0.5);
  }
  wf-composer {
    margin-block-end: calc(var(--_space) * 0.75);
  }

  .panel {
    flex: 0 0 clamp(380px, 38%, 520px);
    border-inline-start: 1px solid var(--_border);
    background: var(--_background);
  }
  .covered .panel {
    position: absolute;
    inset: 0;
    border: 0;
  }
  .covered .chat {
    opacity: 0;
  }
  .host-panel {
    display: block;
    padding: var(--_space) 18px;
    overflow: auto;
  }
  .note {
    display: grid;
    justify-items: start;
    gap: 8px;
    margin: 8px 18px;
    line-height: 1.4;
  }

  .status-bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
    min-block-size: 30px;
    padding: 2px 18px;
    border-block-start: 1px solid var(--_border);
    font-size: 0.8em;
  }
  .status-bar .dot {
    margin-inline-end: 7px;
    vertical-align: 1px;
  }
  .status-bar button {
    min-block-size: 24px;
    padding: 0 8px;
    font: inherit;
  }
  .tokens {
    margin-inline-start: auto;
    font-variant-numeric: tabular-nums;
  }

  .problem {
    position: absolute;
    z-index: 3;
    inset: 68px 12px auto;
    display: flex;
    align-items: center;
    gap: 12px;
    inline-size: fit-content;
    max-inline-size: min(480px, 100% - 24px);
    margin-inline: auto;
    padding-block: 8px;
    padding-inline: 16px 8px;
    border: 1px solid color-mix(in srgb, var(--_warning) 45%, var(--_background));
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 8px 28px #0002;
    font-size: 0.933em;
    line-height: 1.4;
  }
  @media (forced-colors: active) {
    .modes [aria-pressed='true'],
    nav [aria-expanded='true'] {
      border-color: Highlight;
      text-decoration: underline;
    }
  }
`;
