import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { expectAccessible } from '../support/axe.ts';
import { focused, query } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { exchange, openConsole, spyOnFetch, startReference } from './setup.ts';

describe('the console’s panels, on the reference back end', () => {
  it('saves only the settings that changed, and reports those skipped', async () => {
    const server = await startReference();
    const { requests, fetch } = spyOnFetch();
    const user = await openConsole(server, { fetch });
    await user.openPanel('Settings');
    await user.write('maxTurns', '7');
    await user.write('maxContext', '1');
    await user.write('timeoutSeconds', '0,5');
    await user.press('askBeforeWriting');
    await user.press('Save');
    await user.shows('panel', 'Enter a number');
    expect(focused()).to.equal(await user.find('timeoutSeconds'));
    await expectAccessible(user.part('panel'));

    await user.write('timeoutSeconds', '300');
    await user.press('Save');
    await user.shows(
      'panel',
      'Saved: agent.maxTurns, approvals.askBeforeWriting. The server skipped: agent.maxContext.',
    );
    expect(requests.filter(({ method }) => method === 'PATCH').map(({ body }) => body)).to.deep.equal([
      { 'agent.maxTurns': 7, 'agent.maxContext': 1, 'approvals.askBeforeWriting': false },
    ]);
    const { agent, approvals } = await server.get('/config');
    expect([agent.maxTurns, agent.maxContext, approvals.askBeforeWriting]).to.deep.equal([7, 128000, false]);
    expect((await user.find('maxContext')).value).to.equal('1');
  });

  it('sends a secret only when a new one is typed, and keeps edits when the panel closes', async () => {
    const { requests, fetch } = spyOnFetch();
    const user = await openConsole(await startReference(), { fetch, panel: 'settings' });
    expect(await user.find('apiKey')).to.include({ value: '', type: 'password' });
    await user.write('apiKey', 'k-2');
    await sendKeys({ press: 'Escape' });
    await until(() => !user.part('panel'));
    await user.openPanel('Settings');
    await user.press('Save');
    await user.shows('panel', 'Saved: provider.apiKey.');
    expect(requests.find(({ method }) => method === 'PATCH').body).to.deep.equal({ 'provider.apiKey': 'k-2' });
    expect((await user.find('apiKey')).value).to.equal('');
  });

  it('lists and searches the server’s tools, skills and sub-agents', async () => {
    const server = await startReference();
    const user = await openConsole(server, { panel: 'capabilities' });
    for (const kind of ['/tools', '/skills', '/agents']) {
      for (const { name } of await server.get(kind)) await user.shows('panel', name);
    }
    await user.write('Search capabilities', 'WRITE_');
    await until(() => !user.textIn('panel').includes('list_files'));
    await user.pressInPanel('Schema');
    await user.shows('panel', 'required');
    await expectAccessible(user.part('panel'));
  });

  it('starts a workflow, which writes its file', async () => {
    const server = await startReference();
    const user = await openConsole(server, { panel: 'workflows' });
    await user.pressInPanel('Start');
    await user.shows('panel', 'Write the price list Completed');
    expect(await server.file('docs/price-list.md')).to.contain('# Price list');
  });

  it('shows a workflow’s progress, and stops it', async () => {
    const server = await startReference({ pace: 100 });
    const user = await openConsole(server, { panel: 'workflows' });
    await user.pressInPanel('Start');
    await user.shows('sidebar', 'price-list Check the catalogue');
    expect(query(user.part('sidebar'), 'progress').getAttribute('aria-label')).to.equal('Steps done: 0 of 3');
    expect((await server.get('/workflows/status')).active).to.equal(true);
    await user.pressInPanel('Stop workflow');
    await user.shows('panel', 'Stopped price-list.');
    expect((await server.get('/workflows/status')).active).to.equal(false);
    expect(user.textIn('sidebar')).not.to.contain('price-list');
  });

  it('rolls files back, after saying which turns that undoes', async () => {
    const server = await startReference();
    const user = await openConsole(server, { panel: 'rollback' });
    await user.shows('panel', 'There is nothing to roll back.');
    const before = await server.file('src/tax.js');
    await user.run('Raise the tax rate to 21%');
    await user.run('Write a note to notes.md');
    await user.shows('panel', 'Turn 2 Roll back Turn 1 Roll back');
    const oldest = query(user.part('panel'), 'li:last-child');

    await user.press('Roll back', oldest);
    await until(() => focused().textContent === 'Cancel');
    await expectAccessible(user.part('panel'));
    expect(await user.answer('Cancel')).to.contain('undoes the file changes of Turn 1 and Turn 2');
    expect(await server.file('src/tax.js')).not.to.equal(before);

    await user.press('Roll back', oldest);
    await user.answer('Roll back');
    await user.shows('panel', 'Rolled back to before turn 1. There is nothing to roll back.');
    expect([await server.file('src/tax.js'), await server.file('notes.md')]).to.deep.equal([before, false]);
  });

  it('searches the knowledge base, and finds what the agent has just written', async () => {
    const server = await startReference();
    const user = await openConsole(server, { panel: 'knowledge' });
    const { totalEntries } = await server.get('/kb/stats');
    await user.shows('panel', `Entries: ${totalEntries}`);
    await user.run('Write a note to docs/orders.md');
    await user.shows('panel', `Entries: ${totalEntries + 1}`);
    await user.write('Search the knowledge base', 'sencha & Friday');
    await user.shows('panel', 'teahouse/docs/orders.md');
    expect(user.textIn('panel')).to.contain('Order more sencha before Friday.');
  });

  it('kills a process only once that is confirmed', async () => {
    const server = await startReference();
    const user = await openConsole(server);
    await user.run('Start the watcher');
    await user.press('Processes running: 1');
    const [{ pid }] = await server.get('/processes');
    await user.pressInPanel('Kill');
    await until(() => query(user.element, 'dialog[open]'));
    await sendKeys({ press: 'Escape' });
    await until(() => !query(user.element, 'dialog'));
    expect([await server.isAlive(pid), user.element.panel]).to.deep.equal([true, 'processes']);

    await user.pressInPanel('Kill');
    expect(await user.answer('Kill')).to.contain('node watcher.js');
    await user.shows('panel', 'watcher has stopped.');
    expect(await server.isAlive(pid)).to.equal(false);
    expect(user.textIn('status-bar')).not.to.contain('Processes');
    await until(() => user.part('panel').matches(':focus-within'), 'the focus to stay in the panel');
  });

  it('shows and searches a session’s stored events, earlier ones too', async () => {
    const server = await startReference();
    const deltas = Array.from({ length: 2100 }, () => ({ type: 'text', content: '.' }));
    const id = await server.seed([{ type: 'user_input', content: 'Say "first"' }, ...deltas, ...exchange('Second')]);
    const user = await openConsole(server, { panel: 'log', lang: 'en' });
    await user.shows('panel', 'Events, newest first: 1 ');
    user.element.controller.open({ session: { id } });
    await user.shows('panel', 'Events, newest first: 2,000');
    await user.write('Search the log', '"FIRST"');
    await user.shows('panel', 'Found: 0');
    await user.pressInPanel('Load earlier events');
    await user.pressInPanel(/^user_input Say "first"/);
    const { events } = (await server.sessions()).find((session) => session.id === id);
    await user.shows('panel', events[1].timestamp);
    await user.run('"First" again');
    await user.shows('panel', 'Found: 2');
    expect(user.textIn('panel')).to.contain(events[1].timestamp);
  });

  it('uses the page’s headers for its routes', async () => {
    const server = await startReference({ token: 'open-sesame' });
    const socket = () => ({ protocols: ['bearer', 'open-sesame'] });
    const user = await openConsole(server, { socket, panel: 'capabilities' });
    await user.shows('panel', 'The Bearer token is missing or wrong.');
    user.element.headers = { Authorization: 'Bearer open-sesame' };
    await user.pressInPanel('Try again');
    await user.shows('panel', 'list_files');
  });
});
