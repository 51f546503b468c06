import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { startChannelServer } from '../support/channel-remote.ts';
import { click } from '../support/chat.ts';
import { query } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { exchange, openConsole, spyOnFetch } from './setup.ts';

const PANELS = ['capabilities', 'workflows', 'knowledge', 'processes', 'rollback', 'log', 'settings'];
const UNSUPPORTED = 'This server does not offer that.';

async function open(kind, properties) {
  const server = await startChannelServer({ kind, cors: true });
  return [await openConsole(server, properties), server];
}

describe('the console, on a server that lacks something', () => {
  for (const [name, options, words] of [
    ['REST is on another origin', { cors: false }, 'That did not work.'],
    ['REST answers HTML', { cors: true, rest: 'html' }, UNSUPPORTED],
    ['REST answers 404', { cors: true, rest: 'off' }, UNSUPPORTED],
  ]) {
    it(`chats, and explains each panel, when ${name}`, async () => {
      const user = await openConsole(await startChannelServer({ kind: 'extended', ...options }));
      await user.shows('sidebar', 'sessions cannot be listed');
      await user.run('Hello');
      await user.sees('You said: Hello');
      await user.row('Hello');
      expect(user.has('Actions for Hello')).to.equal(false);
      expect(user.textIn('sidebar')).to.contain('Provider deepseek Model demo-model').and.not.contain('Channels');
      for (const panel of PANELS) {
        user.element.panel = panel;
        await until(() => query(user.element, `wf-console-${panel}`));
        await user.shows('panel', words);
        await until(() => !user.textIn('panel').includes('Loading'));
      }
    });
  }

  for (const answer of [null, 'text', [null, 7, { name: {}, id: [] }], { turns: 3, steps: 1, results: {} }]) {
    it(`draws every panel when each route answers ${JSON.stringify(answer)}`, async () => {
      const [user] = await open('extended', { fetch: async () => Response.json(answer) });
      for (const panel of PANELS) {
        user.element.panel = panel;
        const element = await until(() => query(user.element, `wf-console-${panel}`));
        await element.updateComplete;
        await until(() => !user.textIn('panel').includes('Loading'));
        expect(user.textIn('frame')).not.to.match(/undefined|\[object|Cannot read|not a function/);
      }
    });
  }

  it('offers nothing that a basic server cannot do', async () => {
    const [user, server] = await open('basic', { panel: 'workflows' });
    await user.shows('panel', 'cannot start them from here');
    expect(user.panelHas('Start')).to.equal(false);
    user.element.panel = 'rollback';
    await user.shows('panel', 'cannot roll back from here');
    expect(user.panelHas('Roll back')).to.equal(false);
    expect(user.has('Model') || user.has('Provider')).to.equal(false);

    user.element.panel = 'settings';
    await user.write('maxTurns', '5');
    await user.press('Save');
    await user.shows('panel', UNSUPPORTED);
    expect(user.textIn('panel')).not.to.contain('Saved');
    expect((await server.read()).state.config.agent.maxTurns).to.equal(100);
  });

  it('says that a basic server’s other sessions can only be read', async () => {
    const server = await startChannelServer({ kind: 'basic', cors: true });
    await server.session('old', exchange('About tea', 'Tea is green.'));
    const user = await openConsole(server);
    await click((await user.row('About tea')).querySelector('button'));
    await user.shows('frame', 'That session can only be read here');
    await user.sees('Tea is green.');
    expect(user.textIn('header')).to.contain('New session');
  });

  it('does not claim to have killed a process on an extended server', async () => {
    const [user] = await open('extended', { panel: 'processes' });
    await user.pressInPanel('Kill');
    await user.answer('Kill');
    await user.shows('panel', UNSUPPORTED);
    expect(user.textIn('panel')).to.contain('dev Running');
  });

  it('rolls an extended server back by its socket, since its route does nothing', async () => {
    const [user, server] = await open('extended', { panel: 'rollback' });
    await user.pressInPanel('Roll back');
    await user.answer('Roll back');
    await user.shows('panel', 'Rolled back to before turn 3.');
    expect((await server.read()).state.turns).to.deep.equal([1, 2]);
  });

  it('believes no 200 that changed nothing', async () => {
    const { fetch } = spyOnFetch(({ method }) => (method === 'GET' ? undefined : Response.json({ message: 'Fine' })));
    const [user] = await open('spec', { fetch, panel: 'rollback' });
    await user.pressInPanel('Roll back');
    await user.answer('Roll back');
    await user.shows('panel', 'The server did not roll back.');
    await user.openPanel('Processes');
    await user.pressInPanel('Kill');
    await user.answer('Kill');
    await user.shows('panel', 'dev is still running.');
    await user.openPanel('Settings');
    await user.press('verbose');
    await user.press('Save');
    await user.shows('panel', 'The server skipped: agent.verbose.');
  });

  it('shows a workflow that the server refuses as refused', async () => {
    const { fetch } = spyOnFetch(({ path }) => (path === '/api/workflows' ? Response.json(['gone']) : undefined));
    const [user] = await open('extended', { fetch, panel: 'workflows' });
    await user.pressInPanel('Start');
    await user.shows('panel', 'Unknown workflow: gone');
    expect(user.textIn('panel')).not.to.contain('Started');
  });

  it('puts a refused model’s name back', async () => {
    const [user] = await open('extended');
    await user.write('Model', 'unknown');
    await sendKeys({ press: 'Enter' });
    await user.shows('frame', 'Not available');
    await until(async () => (await user.find('Model')).value === 'demo-model');
  });

  it('draws no context bar for a count of zero, and shows a real one with its cache rate', async () => {
    const [user, server] = await open('extended');
    await user.run('Hello');
    await user.shows('header', 'Turn 1 of 100');
    expect(query(user.part('header'), 'progress')).to.equal(undefined);
    await server.send({ type: 'turn_info', turnCount: 2, tokensUsed: 50, maxTokens: 200, cacheHitRate: 80 });
    await user.shows('header', 'Context 25% Cache 80%');
  });
});
