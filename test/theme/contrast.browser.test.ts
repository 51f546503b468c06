import { expect } from '@open-wc/testing';
import { openChat } from '../support/chat.ts';
import { query } from '../support/dom.ts';
import { until } from '../support/until.ts';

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

describe('one accent', () => {
  for (const theme of ['light', 'dark']) {
    it(`keeps text at 4.5:1 whatever it is, in ${theme}`, async () => {
      const { chat } = await openChat({ theme });
      chat.load([
        { role: 'user', content: 'Hi' },
        { role: 'assistant', content: '| [A link](https://example.test) |\n|-|\n| 1 |' },
      ]);
      const link = await until(() => query(chat, 'a'));
      const [send, bubble, frame, heading] = ['[part=send]', '[part=bubble]', '[part=frame]', 'th'].map((selector) =>
        query(chat, selector),
      );
      const pairs = {
        button: [send, send],
        message: [bubble, bubble],
        link: [link, frame],
        'link on a surface': [link, heading],
      };
      const worst = {};
      for (const accent of ACCENTS) {
        chat.style.setProperty('--wf-accent', accent);
        for (const [name, pair] of Object.entries(pairs)) {
          const ratio = contrast(...pair);
          if (!(ratio >= worst[name]?.ratio)) worst[name] = { ratio, accent };
        }
      }
      for (const [name, { ratio, accent }] of Object.entries(worst))
        expect(ratio, `${name}, ${accent}`).to.be.at.least(4.5);
    });
  }
});
