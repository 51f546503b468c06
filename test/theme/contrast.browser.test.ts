import { expect } from '@open-wc/testing';
import { openChat } from '../support/chat.ts';
import { query } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { worstContrasts } from './contrast.js';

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
      for (const { name, ratio, accent } of worstContrasts(chat, pairs))
        expect(ratio, `${name}, ${accent}`).to.be.at.least(4.5);
    });
  }
});
