// One attribute picks the protocol, and the visitor sees the same chat.
import { expect } from '@open-wc/testing';
import { openChat } from '../support/chat.ts';
import { agUi, aiSdk, openAi } from './support/frames.ts';

for (const [protocol, say] of Object.entries({ 'ag-ui': agUi, 'ai-sdk': aiSdk, openai: openAi })) {
  describe(`protocol="${protocol}"`, () => {
    it('shows text, a tool and text', async () => {
      const page = await openChat({ protocol });
      await page.say('Where is it?');
      const frames = [say.start(), say.text('Looking.'), say.call('c', 'find_order', '{}'), say.result('c', '1')];
      (await page.server.next()).write(frames.join('') + say.text('It is **sent**.') + say.end());
      await page.sees('It is sent.');
      await page.sees('find_order');
      await page.idle();
      expect(page.text()).to.match(/Where is it\?.*Looking\..*find_order.*It is sent\./);
      expect([page.heard('wf-done').length, page.heard('wf-error')]).to.eql([1, []]);
    });

    it('with resume, completes a reply whose connection broke', async () => {
      const page = await openChat({ protocol, resume: true });
      const half = say.start() + say.text('Half');
      const request = (await page.ask()).write(half);
      await page.sees('Half');
      request.cut();
      (await page.server.next('/stream')).write(half + say.text(' and whole.') + say.end());
      await page.sees('Half and whole.');
      await page.idle();
      expect([page.text().match(/Half/g).length, page.heard('wf-error')]).to.eql([1, []]);
    });

    if (!say.ask) return;

    it('offers only the decisions that it can carry, and again after one fails', async () => {
      const page = await openChat({ protocol });
      (await page.ask()).write(say.call('c', 'pay', '{"to":9007199254740993}') + say.ask([['a', 'c']]));
      await page.sees('9007199254740993');
      await page.find('Approve');
      expect(['Reject', 'Stop', 'Edit', 'Always allow'].map(page.has)).to.eql([true, true, false, false]);
      await page.press('Approve');
      (await page.server.next()).reply(503, 'Restarting');
      await page.sees('Restarting');
      await page.press('Approve');
      const resumed = (await page.server.next()).write(say.result('c', '1') + say.text('Paid.') + say.end());
      await page.sees('Paid.');
      expect(say.decisions(resumed.json)).to.eql([['a', true]]);
    });
  });
}

describe('an AG-UI question', () => {
  it('is answered in a form', async () => {
    const page = await openChat({ protocol: 'ag-ui' });
    const responseSchema = { type: 'object', properties: { city: { type: 'string' } } };
    (await page.ask()).write(
      agUi.interrupt({ id: 'i', reason: 'input_required', message: 'Where to?', responseSchema }),
    );
    await page.sees('Where to?');
    await page.fill(await page.find(/city/), 'Oslo');
    await page.press('Submit');
    const { resume } = (await page.server.next()).json;
    expect(resume).to.eql([{ interruptId: 'i', status: 'resolved', payload: { city: 'Oslo' } }]);
  });
});
