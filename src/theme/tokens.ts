import { css } from 'lit';

/**
 * Each public `--wf-*` property feeds a private one that holds its default, so a theme works from any ancestor and
 * needs no sheet. The greys are mixed from text and background, and the rest follows the accent.
 */
export const tokens = css`
  :host {
    --_muted: var(--wf-text-muted, color-mix(in srgb, var(--_text) 70%, var(--_background)));
    --_surface: var(--wf-surface, color-mix(in srgb, var(--_text) 4.5%, var(--_background)));
    --_border: var(--wf-border, color-mix(in srgb, var(--_text) 13%, var(--_background)));
    --_mono: var(--wf-font-mono, ui-monospace, Menlo, Consolas, monospace);
    --_radius: var(--wf-radius, 12px);
    --_space: var(--wf-spacing, 16px);
    --_width: var(--wf-content-width, 760px);

    /* These colours need no light-dark() or relative colours: Canvas and CanvasText follow the colour scheme too. */
    --_background: var(--wf-background, Canvas);
    --_text: var(--wf-text, color-mix(in srgb, CanvasText 90%, Canvas));
    /* The accent's hue at a lightness that white text reads on. A mix fills each "none" from the other colour. */
    --_mid-accent: color-mix(in oklab, var(--wf-accent, #4f46e5) 0%, oklab(0.5 none none));
    /* The accent as given. It has no value unless the host has also chosen the text that goes on it. */
    --_paired-accent: color-mix(in srgb, var(--wf-accent), var(--wf-accent-text) 0%);
    --_accent: var(--_paired-accent, var(--_mid-accent));
    --_on-accent: var(--wf-accent-text, #fff);
    --_link: var(--wf-link, color-mix(in oklab, var(--_mid-accent), var(--_text) 45%));
    --_danger: var(--wf-danger, color-mix(in oklab, #ef4444, var(--_text) 30%));
    --_success: var(--wf-success, color-mix(in oklab, #16a34a, var(--_text) 35%));
    --_warning: var(--wf-warning, color-mix(in oklab, #d97706, var(--_text) 35%));
  }
  /* The sum rules out Safari 17, whose relative colours follow an older draft. */
  @supports (color: light-dark(red, oklch(from red l c calc(h + 1)))) {
    :host {
      --_background: var(--wf-background, light-dark(#fff, #18181b));
      --_text: var(--wf-text, light-dark(#1c1c21, #ececf0));
      --_accent: var(--wf-accent, light-dark(#4f46e5, #8b93ff));
      /* 1 if the accent's luminance is below 0.179, and 0 if above: white or black then reaches 4.5:1 on it. */
      --_is-dark: clamp(0, (0.179 - 0.2126 * r - 0.7152 * g - 0.0722 * b) * 1000000, 1);
      --_on-accent: var(
        --wf-accent-text,
        color(from var(--_accent) srgb-linear var(--_is-dark) var(--_is-dark) var(--_is-dark))
      );
      --_link: var(
        --wf-link,
        light-dark(oklch(from var(--_accent) min(l, 0.47) c h), oklch(from var(--_accent) max(l, 0.78) min(c, 0.13) h))
      );
      --_danger: var(--wf-danger, light-dark(#b91c1c, #fca5a5));
      --_success: var(--wf-success, light-dark(#166534, #6ee7a0));
      --_warning: var(--wf-warning, light-dark(#92400e, #fcd34d));
    }
  }
`;
