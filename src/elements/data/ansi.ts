import { createAnsiSequenceParser, createColorPalette, type ParseToken } from 'ansi-sequence-parser';
import { css } from 'lit';

const palette = createColorPalette();

/**
 * Every escape sequence but colour and style: cursor moves, titles and links mean nothing here. The parser would stop
 * at one, or take all up to the next "m" for part of it.
 */
// eslint-disable-next-line no-control-regex
const NOT_STYLE = /\x1b(?!\[[\d;:]*m)(\][^\x07\x1b]*(\x07|\x1b\\)|\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])?/g;

function draw({ value, foreground, background, decorations }: ParseToken): Node | string {
  if (!foreground && !background && !decorations.size) return value;
  const span = Object.assign(document.createElement('span'), { textContent: value });
  span.className = [...decorations].join(' ');
  if (foreground) {
    span.classList.add('coloured');
    span.style.setProperty('--_ansi', palette.value(foreground));
  }
  if (background) span.style.backgroundColor = `color-mix(in srgb, ${palette.value(background)} 12%, transparent)`;
  return span;
}

/** Draws terminal output a piece at a time. A colour carries over from one piece to the next. */
export function ansiPainter(): (text: string) => (Node | string)[] {
  const parser = createAnsiSequenceParser();
  return (text) => parser.parse(text.replace(NOT_STYLE, '')).map(draw);
}

export const ansiStyles = css`
  /* Keeps the hue, at a lightness that can be read on the background. The two ways are those of the theme's links. */
  .coloured {
    color: color-mix(in oklab, color-mix(in oklab, var(--_ansi) 0%, oklab(0.5 none none)), var(--_text) 45%);
  }
  @supports (color: light-dark(red, oklch(from red l c calc(h + 1)))) {
    .coloured {
      color: light-dark(oklch(from var(--_ansi) min(l, 0.48) c h), oklch(from var(--_ansi) max(l, 0.76) c h));
    }
  }
  .bold {
    font-weight: 700;
  }
  .dim:not(.coloured) {
    color: var(--_muted);
  }
  .italic {
    font-style: italic;
  }
  .underline {
    text-decoration: underline;
  }
  .strikethrough {
    text-decoration: line-through;
  }
`;
