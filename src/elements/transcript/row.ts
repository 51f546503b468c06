import { css, html, nothing, type TemplateResult } from 'lit';

/** The visitor's words. */
export const renderBubble = (text: string): unknown =>
  text ? html`<div class="bubble plain" part="bubble">${text}</div>` : nothing;

/** What the agent is doing now. */
export const renderActivity = (words: string): TemplateResult => html`<p class="activity muted">${words}</p>`;

export const rowStyles = css`
  .bubble {
    inline-size: fit-content;
    max-inline-size: 85%;
    margin-inline-start: auto;
    padding: 8px 14px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 1.5);
    background: var(--wf-user-background, color-mix(in srgb, var(--_accent) 12%, var(--_background)));
    color: var(--wf-user-text, var(--_text));
  }
  .activity {
    display: flex;
    align-items: center;
    gap: 8px;
    margin: 0;
    font-size: 0.933em;
  }
  .activity::before {
    content: '';
    border: 4px solid var(--_accent);
    border-radius: 50%;
    animation: pulse 0.7s infinite alternate;
  }
  @keyframes pulse {
    to {
      opacity: 0.25;
    }
  }
`;
