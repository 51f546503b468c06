import { css } from 'lit';

export const styles = css`
  :host {
    --_default-width: 400px;
    --_default-height: min(640px, 100dvh);
  }
  :host([launcher]) {
    display: contents;
  }
  :host([launcher])::before {
    content: none;
  }
  .frame {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
    overflow: hidden auto;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
  }
  .header {
    display: flex;
    align-items: center;
    gap: 2px;
    padding-block: 8px;
    padding-inline: var(--_space) 8px;
    border-block-end: 1px solid var(--_border);
  }
  .header slot {
    display: block;
    flex: 1;
    min-inline-size: 0;
  }
  b {
    font-weight: 600;
  }
  wf-transcript {
    flex: 1 0 72px;
    block-size: auto;
  }
  wf-status,
  wf-load-notice,
  wf-composer {
    align-self: center;
    inline-size: min(100% - var(--_space) * 1.5, var(--_width) + var(--_space) * 0.5);
  }
  wf-composer {
    margin-block-end: calc(var(--_space) * 0.75);
  }
  @media (max-height: 320px) {
    .header {
      padding-block: 0;
    }
  }
`;
