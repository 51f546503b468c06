import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { ChatController } from '../../src/index.ts';
import { wfTransport } from '../../src/headless.ts';
import { openChat, visit } from '../support/chat.ts';
import { controls, focused, shownText } from '../support/dom.ts';
import { startServer } from '../support/remote-server.ts';
import { until } from '../support/until.ts';

const contents = (request) => request.json.messages.map(({ content }) => content);

function runTool(request) {
  request.event('wf:tool_call', { id: 'a', name: 'pay', args: {} }).event('wf:tool_result', { id: 'a', ok: true });
  return request;
}

describe('<wf-chat>', () => {
  it('sends a suggestion, says what the agent is doing, and shows the reply', async () => {
    const visitor = await openChat({ suggestions: ['Plan a trip'] });
    await visitor.press('Plan a trip');
    const request = await visitor.server.next();
    expect(contents(request)).to.deep.equal(['Plan a trip']);
    await visitor.sees('Thinking…');
    request.event('wf:tool_call', { id: 'a', name: 'find_trains', args: {} });
    await visitor.sees('Running find_trains…');
    request.event('wf:token', { text: 'Go **north**' }).event('wf:done');
    await visitor.idle();
    expect(visitor.text()).to.include('Go north').and.not.include('Running find');
  });

  it("shows the visitor's words exactly as typed", async () => {
    const visitor = await openChat();
    const text = 'Return Vec<Order> for <shop-id> when qty<3 & n>0. **a** <img src=x>';
    await visitor.ask(text);
    await visitor.sees(text);
  });

  it('keeps the draft when wf-send is cancelled', async () => {
    const visitor = await openChat();
    visitor.chat.addEventListener('wf-send', (event) => event.preventDefault());
    await visitor.say('Secret');
    expect([visitor.box.value, visitor.heard('wf-send')[0].text]).to.deep.equal(['Secret', 'Secret']);
    expect(visitor.chat.controller.getSnapshot().messages).to.deep.equal([]);
  });

  it('takes calls before its first render', async () => {
    const server = await startServer();
    const chat = Object.assign(document.createElement('wf-chat'), { endpoint: server.url });
    chat.load([{ role: 'system', content: 'Be brief' }]);
    chat.send('Early');
    (await fixture(html`<div></div>`)).append(chat);
    const request = await server.next();
    request.answer('Bird');
    await visit(chat).sees('Early Bird');
    expect(contents(request)).to.deep.equal(['Be brief', 'Early']);
  });

  it("shows a controller of the host's own, and leaves it running when removed", async () => {
    const server = await startServer();
    const controller = new ChatController({ transport: wfTransport({ endpoint: server.url }) });
    const chat = await fixture(html`<wf-chat .controller=${controller}></wf-chat>`);
    await visit(chat).say('Mine');
    const request = await server.next();
    chat.remove();
    await new Promise((resolve) => setTimeout(resolve));
    request.answer('Yours');
    await until(() => !controller.getSnapshot().live);
    expect(controller.getSnapshot().messages[1].status).to.equal('done');
  });

  it('lets go of its request when removed', async () => {
    const visitor = await openChat();
    const request = (await visitor.ask()).head();
    visitor.chat.remove();
    await until(() => request.closed);
    expect(visitor.heard('wf-done')).to.have.length(1);
  });

  it('starts a new chat in mid-reply, and nothing of the old one shows', async () => {
    const visitor = await openChat();
    const old = (await visitor.ask('Old')).event('wf:token', { text: 'Stale' });
    await visitor.sees('Stale');
    await visitor.press('New chat');
    await until(() => old.closed);
    const request = await visitor.ask('New');
    request.answer('Fresh');
    await visitor.idle();
    expect([visitor.text(), contents(request)]).to.deep.equal(['New Fresh', ['New']]);
  });

  it("copies a reply's source, or says that it could not", async () => {
    const visitor = await openChat();
    (await visitor.ask()).answer('A **bold** word');
    await visitor.idle();
    const copied = [];
    navigator.clipboard.writeText = async (text) => void copied.push(text);
    await visitor.press('Copy', visitor.all('.assistant')[0]);
    await visitor.sees('Copied');
    navigator.clipboard.writeText = () => Promise.reject(new Error('No'));
    await visitor.press('Copy', visitor.all('.assistant')[0]);
    await visitor.sees('Could not copy');
    delete navigator.clipboard.writeText;
    expect(copied).to.deep.equal(['A **bold** word']);
  });

  it("runs the host's message actions", async () => {
    const liked = [];
    const visitor = await openChat({
      messageActions: [{ label: 'Good', run: ({ parts }) => liked.push(parts[0].text) }],
    });
    (await visitor.ask()).answer('Fine');
    await visitor.press('Good');
    expect([liked, controls(visitor.chat, 'Good').length]).to.deep.equal([['Fine'], 1]);
  });

  it('regenerates the last reply', async () => {
    const visitor = await openChat();
    (await visitor.ask()).answer('First');
    await visitor.press('Regenerate');
    const request = await visitor.server.next();
    request.answer('Second');
    await visitor.idle();
    expect([visitor.text(), contents(request)]).to.deep.equal(['Hi Second 2 / 2', ['Hi']]);
  });

  it('edits a message and sends it again', async () => {
    const visitor = await openChat();
    (await visitor.ask('Tea')).answer('Green');
    await visitor.idle();
    await visitor.press('Edit message');
    await visitor.fill(await until(() => focused().matches('.field') && focused()), 'Coffee');
    await sendKeys({ press: 'Enter' });
    (await visitor.server.next()).answer('Black');
    await visitor.idle();
    expect(visitor.text()).to.equal('Coffee 2 / 2 Black');
  });

  for (const [name, ending] of [
    ['Regenerate', (request) => request.event('wf:done', { content: 'Paid' })],
    ['Retry', (request) => request.end()],
  ]) {
    it(`asks before ${name} when a tool has run`, async () => {
      const visitor = await openChat();
      ending(runTool(await visitor.ask()));
      await visitor.press(name);
      await visitor.sees('may run again');
      await visitor.press('Cancel');
      await visitor.press(name);
      await visitor.find('Continue');
      expect(visitor.server.requests).to.have.length(1);
      await visitor.press('Continue');
      expect(contents(await visitor.server.next())).to.deep.equal(['Hi']);
    });
  }

  for (const [code, words, action] of [
    ['auth_failed', 'not set up', ''],
    ['context_length', 'too long', 'New chat'],
    ['timeout', 'timed out', 'Retry'],
    ['provider_error', 'went wrong', 'Retry'],
    ['invalid_request', 'refused', ''],
  ]) {
    it(`offers ${action || 'nothing'} after ${code}`, async () => {
      const visitor = await openChat();
      (await visitor.ask()).event('wf:error', { code, message: '<b>Why</b>' }).end();
      await visitor.idle();
      const [error] = visitor.all('[part=error]');
      expect(shownText(error)).to.include(words).and.include('<b>Why</b>');
      expect(controls(error, /./).map(shownText).join()).to.equal(action);
    });
  }

  it('holds Retry back for as long as a 429 asks', async () => {
    const visitor = await openChat();
    (await visitor.ask()).reply(429, '', { 'retry-after': '1', 'access-control-expose-headers': 'retry-after' });
    const { retryAt } = await until(() => visitor.heard('wf-error')[0]);
    const retry = await visitor.find('Retry');
    await until(() => !retry.disabled);
    expect(Date.now()).to.be.at.least(retryAt);
  });

  it('keeps a message that could not reach the server, and sends it on Retry', async () => {
    const [gone, back] = [await startServer(), await startServer()];
    gone.close();
    await until(() =>
      fetch(gone.url, { method: 'OPTIONS', mode: 'cors' }).then(
        () => false,
        () => true,
      ),
    );
    const visitor = await openChat({ endpoint: gone.url });
    await visitor.say('Keep me');
    await visitor.sees('Could not reach the server');
    visitor.chat.endpoint = back.url;
    await visitor.press('Retry');
    expect(contents(await back.next())).to.deep.equal(['Keep me']);
  });

  for (const [properties, words] of [
    [{ endpoint: '' }, 'No endpoint is set'],
    [{ protocol: 'grpc' }, 'protocol="grpc" is not one of wf'],
    [{ headers: () => Promise.reject(new Error('Signed out')) }, 'headers function failed: Signed out'],
  ]) {
    it(`says "${words}", and keeps the message`, async () => {
      const visitor = await openChat(properties);
      await visitor.say('Keep me');
      await visitor.sees(words);
      expect(visitor.text()).to.include('Keep me');
    });
  }

  it('goes on in a hidden tab, which gets no frames', async () => {
    const visitor = await openChat();
    const request = (await visitor.ask()).event('wf:token', { text: 'One ' });
    await visitor.sees('One');
    const { requestAnimationFrame } = window;
    try {
      window.requestAnimationFrame = () => 0;
      document.dispatchEvent(new Event('visibilitychange'));
      request.event('wf:token', { text: 'two' }).event('wf:done');
      await visitor.idle();
    } finally {
      window.requestAnimationFrame = requestAnimationFrame;
    }
    expect([visitor.text(), visitor.server.requests.length]).to.deep.equal(['Hi One two', 1]);
  });

  it('leaves the scroll position and the focus of the page alone', async () => {
    const field = await fixture(html`<input style="display: block; margin-bottom: 3000px" />`);
    field.focus();
    const visitor = await openChat();
    (await visitor.ask()).answer('Line\n\n'.repeat(60));
    await visitor.idle();
    expect([scrollY, focused() === field]).to.deep.equal([0, true]);
  });
});
