import { css } from 'lit';

export const sidebarStyles = css`
  .sidebar {
    display: flex;
    flex: 0 0 280px;
    flex-direction: column;
    min-inline-size: 0;
    overflow: hidden auto;
    border-inline-end: 1px solid var(--_border);
    background: color-mix(in srgb, var(--_text) 2.5%, var(--_background));
  }
  .phone .sidebar {
    position: absolute;
    z-index: 2;
    inset-block: 0;
    inset-inline-start: 0;
    inline-size: min(320px, 88%);
    box-shadow: 0 0 32px #0003;
    animation: slide-in 0.18s ease-out;
  }
  @keyframes slide-in {
    from {
      margin-inline-start: -48px;
    }
  }
  .scrim {
    position: absolute;
    z-index: 1;
    inset: 0;
    background: #0006;
  }
  .title-bar slot {
    display: block;
  }
  wf-conversation-list {
    flex: 1 0 160px;
    margin-block-start: -8px;
  }
  wf-conversation-list::part(conversation-search) {
    font-size: 0.933em;
  }
  .phone wf-conversation-list::part(conversation-search) {
    font-size: max(16px, 1em);
  }

  .workflow {
    display: grid;
    gap: 6px;
    margin: 8px;
    padding: 8px 10px 10px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.83);
    background: var(--_background);
    font-size: 0.9em;
  }
  nav,
  .server {
    display: grid;
    padding: 8px;
    border-block-start: 1px solid var(--_border);
  }
  nav {
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 2px;
  }
  nav button {
    justify-content: start;
    gap: 8px;
    padding-inline: 9px 4px;
    font-weight: 400;
    outline-offset: -2px;
  }
  .phone nav button {
    min-block-size: 40px;
  }
  nav span {
    color: var(--_text);
  }
  nav button[aria-expanded='true'] {
    background: color-mix(in srgb, var(--_accent) 11%, transparent);
    color: var(--_link);
  }

  .server {
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 0 10px;
    padding-inline-start: 18px;
    font-size: 0.867em;
  }
  .server:empty {
    display: none;
  }
  .server .muted {
    font-size: 1em;
  }
  .server :is(select, input, .value) {
    min-block-size: 28px;
    padding: 3px 8px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 0.5);
    background: none;
    color: var(--_text);
    font: inherit;
    text-overflow: ellipsis;
    outline-offset: -1px;
  }
  .choice {
    position: relative;
  }
  .choice select {
    inline-size: 100%;
    padding-inline-end: 28px;
    appearance: none;
    cursor: pointer;
  }
  .choice svg {
    position: absolute;
    inset-block: 0;
    inset-inline-end: 8px;
    margin-block: auto;
    color: var(--_muted);
    rotate: 90deg;
    pointer-events: none;
  }
  .server :disabled {
    color: var(--_muted);
  }
  .server input,
  .server select:hover {
    border-color: var(--_border);
    background: var(--_background);
  }
  .server option {
    background: var(--_background);
  }
  .server bdi.value {
    justify-self: start;
    max-inline-size: 100%;
  }
  .channels,
  .channels li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 12px;
  }
  .channels li {
    position: relative;
    gap: 6px;
    overflow-wrap: anywhere;
  }
  /* Below 16px, a phone zooms in on focus. */
  @media (pointer: coarse) {
    .server :is(select, input) {
      font-size: max(16px, 1em);
    }
  }
`;
