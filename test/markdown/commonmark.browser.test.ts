import { expect } from '@open-wc/testing';
import examples from '/commonmark-examples.js';
import { htmlOf, mount, outline, show, stream } from './support.ts';

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** The examples that come out otherwise on purpose. `docs/markdown.md` gives the reasons. */
const DEPARTURES = {
  'raw HTML is text': [
    ...[21, 31, ...range(148, 191), 201, 308, 309, 344, 475, 476, 477, 491, 494, 524, 536],
    ...[...range(613, 617), 623, ...range(625, 631), 642, 643],
  ],
  'an image waits for a click': [517, 520, 531, ...range(572, 589), 591],
  'only safe schemes are links': [596, 598, 599, 601],
  'a bare address is a link': [602, 606, 608, 611, 612],
};

const parse = (html) => new DOMParser().parseFromString(`<body>${html}`, 'text/html').body;

describe('the CommonMark examples', () => {
  it('come out as specified, but for the departures', async () => {
    const element = await mount();
    const differing = [];
    for (const { markdown, html, number } of examples) {
      if (outline(await show(element, markdown)) !== outline(parse(html))) differing.push(number);
    }
    expect(differing).to.have.members(Object.values(DEPARTURES).flat());
  });

  it('come out the same a character at a time', async () => {
    const [whole, streamed] = [await mount(), await mount()];
    for (const { markdown, number } of examples) {
      await show(whole, markdown);
      await stream(streamed, markdown);
      expect(htmlOf(streamed), `example ${number}`).to.equal(htmlOf(whole));
    }
  });
});
