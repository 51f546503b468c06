// Measures contrast in a browser. It is plain JavaScript, so that a page test can serve it as it is.

const STEPS = [0, 51, 102, 153, 204, 255];
/** The whole sRGB cube in even steps, and the greys at which text on the accent turns from white to black. */
const ACCENTS = [
  ...STEPS.flatMap((r) => STEPS.flatMap((g) => STEPS.map((b) => `rgb(${r} ${g} ${b})`))),
  ...['#747474', '#757575', '#767676', '#777777'],
];

const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });

/** Painted and read back, so that a colour outside the screen's gamut counts as it shows. */
function luminance(colour) {
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const linear = (byte) => (byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(linear);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(text, ground) {
  const levels = [getComputedStyle(text).color, getComputedStyle(ground).backgroundColor].map(luminance);
  return (Math.max(...levels) + 0.05) / (Math.min(...levels) + 0.05);
}

/** The lowest contrast of each named pair of text and ground, and the accent that gives it. */
export function worstContrasts(chat, pairs) {
  return Object.entries(pairs).map(([name, [text, ground]]) => {
    const results = ACCENTS.map((accent) => {
      chat.style.setProperty('--wf-accent', accent);
      return { name, accent, ratio: contrast(text, ground) };
    });
    return results.sort((a, b) => a.ratio - b.ratio)[0];
  });
}
