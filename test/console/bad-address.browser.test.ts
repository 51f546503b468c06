import { expect, fixture } from '@open-wc/testing';
import '../../src/console/index.ts';
import { startChannelServer } from '../support/channel-remote.ts';
import { visit } from '../support/chat.ts';
import { until } from '../support/until.ts';

describe('a channel address that cannot be parsed', () => {
  for (const tag of ['wf-console', 'wf-chat']) {
    it(`gives one error on <${tag}>, which recovers once it is corrected`, async () => {
      const element = await fixture(`<${tag} endpoint="ws://127.0.0.1:PORT/ws" style="height: 580px"></${tag}>`);
      const visitor = visit(element);
      const errors = () => element.controller.getSnapshot().messages.filter(({ parts }) => parts[0].type === 'error');
      await until(() => errors().length, 'the error');
      await visitor.type('Hello');
      for (let update = 0; update < 20; update++) {
        element.requestUpdate();
        await new Promise(requestAnimationFrame);
      }
      expect(errors().map(({ parts }) => parts[0].code)).to.eql(['setup']);

      const server = await startChannelServer({ cors: true });
      element.endpoint = server.url;
      await until(() => element.controller.getSnapshot().connection === 'open', 'the connection');
      await visitor.press('Send');
      await visitor.sees('You said: Hello');
      expect(errors().length).to.be.at.most(1);
    });
  }
});
