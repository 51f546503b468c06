import { expect } from '@open-wc/testing';
import { frames, openChat } from '../support/chat.ts';
import { query } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { APPROVAL, QUESTION, TOOLS, WORDS } from '../theme/everything.ts';

const LIVE = '[aria-live]:not([aria-live=off]), [role=alert], [role=status], [role=log]:not([aria-live=off])';

/** A chat, and each line that has been added to its announcer. */
async function listenTo(properties) {
  const visitor = await openChat(properties);
  const said = [];
  const announcer = query(visitor.chat, '[aria-live=polite]');
  new MutationObserver((records) => {
    for (const { addedNodes } of records)
      said.push(...[...addedNodes].map((node) => node.textContent.trim()).filter(Boolean));
  }).observe(announcer, { childList: true, subtree: true });
  /** No other live region may repeat or add to the announcer. */
  const others = () => visitor.all(LIVE).filter((region) => region !== announcer && region.textContent.trim());
  return Object.assign(visitor, { said, others });
}

describe('a screen reader', () => {
  for (const launcher of [false, true]) {
    it(`hears an approval, a reply and an error once each${launcher ? ', with the launcher closed' : ''}`, async () => {
      const { ask, said, others, chat } = await listenTo({ launcher });
      const run = await ask();
      run.event('wf:token', { text: 'One **two**' }).event('wf:approval_request', APPROVAL);
      await until(() => said.length === 1);
      expect(others()).to.have.length(0);
      run.event('wf:tool_result', { id: 'c', ok: true, output: 'Booked' });
      for (const text of ['Three', ' four', '.']) {
        run.event('wf:token', { text });
        await frames();
      }
      expect(said).to.deep.equal(['Approval needed: book']);
      run.event('wf:done', { content: 'Three four.' }).end();
      await until(() => said.length === 2);
      (await ask()).reply(500, { error: 'Down' });
      await until(() => said.length === 3 && !chat.controller.getSnapshot().live);
      await frames(4);
      expect(said).to.have.length(3);
      expect(said[1]).to.match(/^One two\s+Three four\.$/);
      expect(said[2]).to.match(/^Something went wrong\..*Down/);
      expect(others()).to.have.length(0);
    });
  }

  it('hears nothing of loaded messages', async () => {
    const { chat, sees, said, others, ask } = await listenTo();
    chat.load([QUESTION, WORDS, TOOLS]);
    await sees('The cause.');
    expect(others()).to.have.length(0);
    (await ask()).answer('New.');
    await until(() => said.length);
    expect(said).to.deep.equal(['New.']);
  });

  it("hears the chat's own words in its language", async () => {
    const { ask, said, find } = await listenTo({ lang: 'es' });
    await find('Enviar');
    (await ask()).event('wf:approval_request', APPROVAL);
    await until(() => said.length);
    expect(said).to.deep.equal(['Se necesita aprobación: book']);
  });
});
