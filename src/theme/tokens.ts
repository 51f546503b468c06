import { css } from 'lit';

/**
 * Each public `--wf-*` property feeds a private one that holds its default, so a theme works from any ancestor and
 * needs no sheet. The greys are mixed from text and background, and the rest follows the accent.
 */
export const tokens = css`
  :host {
    --_accent: var(--wf-accent, light-dark(#4f46e5, #8b93ff));
    /* Black or white by the accent's luminance: one of the two always reaches 4.5:1. */
    --_on-accent: var(--wf-accent-text, color(from var(--_accent) srgb-linear var(--_lit) var(--_lit) var(--_lit)));
    --_lit: clamp(0, (0.179 - 0.2126 * r - 0.7152 * g - 0.0722 * b) * 1000000, 1);
    --_link: var(
      --wf-link,
      light-dark(oklch(from var(--_accent) min(l, 0.47) c h), oklch(from var(--_accent) max(l, 0.78) min(c, 0.13) h))
    );
    --_background: var(--wf-background, light-dark(#fff, #18181b));
    --_text: var(--wf-text, light-dark(#1c1c21, #ececf0));
    --_muted: var(--wf-text-muted, color-mix(in srgb, var(--_text) 70%, var(--_background)));
    --_surface: var(--wf-surface, color-mix(in srgb, var(--_text) 4.5%, var(--_background)));
    --_border: var(--wf-border, color-mix(in srgb, var(--_text) 13%, var(--_background)));
    --_danger: var(--wf-danger, light-dark(#b91c1c, #fca5a5));
    --_success: var(--wf-success, light-dark(#166534, #6ee7a0));
    --_warning: var(--wf-warning, light-dark(#92400e, #fcd34d));
    --_mono: var(--wf-font-mono, ui-monospace, Menlo, Consolas, monospace);
    --_radius: var(--wf-radius, 12px);
    --_space: var(--wf-spacing, 16px);
    --_width: var(--wf-content-width, 760px);
  }
`;
