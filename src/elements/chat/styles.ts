import { css } from 'lit';

export const styles = css`
  /* The size is the box's, never the content's: a long reply scrolls inside. */
  :host {
    block-size: 100%;
    min-block-size: 0;
    contain: size layout;
    contain-intrinsic-size: 400px min(640px, 100dvh);
  }
  :host([launcher]) {
    display: contents;
  }
  details {
    position: fixed;
    inset: auto 8px 8px auto;
    padding: 8px;
    background: var(--_surface);
  }
  details > div {
    position: relative;
    inline-size: min(400px, 85vw);
    block-size: 70dvh;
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
