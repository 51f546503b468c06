import { createAnsiSequenceParser, createColorPalette, type Color, type ParseToken } from 'ansi-sequence-parser';
import { css } from 'lit';

const palette = createColorPalette();

/**
 * Every escape sequence but colour and style: cursor moves, titles and links mean nothing here. The parser would stop
 * at one, or take all up to the next "m" for part of it.
 */
// eslint-disable-next-line no-control-regex
const NOT_STYLE = /\x1b(?!\[[\d;:]*m)(\][^\x07\x1b]*(\x07|\x1b\\)|\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])?/g;

/** Keeps the hue, at a lightness that can be read on the theme's background. */
function readable(color: Color): string {
  const from = `oklch(from ${palette.value(color)}`;
  return `light-dark(${from} min(l, 0.48) c h), ${from} max(l, 0.76) c h))`;
}

function draw({ value, foreground, background, decorations }: ParseToken): Node | string {
  if (!foreground && !background && !decorations.size) return value;
  const span = Object.assign(document.createElement('span'), { textContent: value });
  span.className = [...decorations].join(' ');
  if (foreground) span.style.color = readable(foreground);
  if (background) span.style.backgroundColor = `color-mix(in srgb, ${palette.value(background)} 12%, transparent)`;
  return span;
}

/** Draws terminal output a piece at a time. A colour carries over from one piece to the next. */
export function ansiPainter(): (text: string) => (Node | string)[] {
  const parser = createAnsiSequenceParser();
  return (text) => parser.parse(text.replace(NOT_STYLE, '')).map(draw);
}

export const ansiStyles = css`
  .bold {
    font-weight: 700;
  }
  .dim {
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
