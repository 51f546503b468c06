import { css } from 'lit';
import { progressBar } from '../../theme/progress.js';

const utilities = css`
  b,
  h2,
  h3 {
    margin: 0;
    font-size: 1em;
    font-weight: 600;
  }
  ul,
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .grow {
    flex: 1;
    min-inline-size: 0;
  }
  .truncate {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [tabindex='-1'] {
    outline: none;
  }
  .dot {
    flex: none;
    display: inline-block;
    border: 3.5px solid var(--_tone, color-mix(in srgb, var(--_text) 40%, var(--_background)));
    border-radius: 50%;
  }
  .tone-success {
    --_tone: var(--_success);
  }
  .tone-warning {
    --_tone: var(--_warning);
  }
  .tone-danger {
    --_tone: var(--_danger);
  }
`;

/** For the console and for each panel. */
export const commonStyles = [utilities, progressBar];
