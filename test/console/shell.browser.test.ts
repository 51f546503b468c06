import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { expectAccessible } from '../support/axe.ts';
import { click } from '../support/chat.ts';
import { focused, isShown, query } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { exchange, openConsole, shortcut, startReference } from './setup.ts';

describe('the console’s shell', () => {
  it('is accessible, and works from the keyboard', async () => {
    const user = await openConsole(await startReference());
    await user.run('Hello');
    await user.row('Hello');
    await expectAccessible(user.element);

    user.box.focus();
    await shortcut('/');
    await user.shows('panel', 'Find in conversation');
    await sendKeys({ press: 'Escape' });
    await until(() => !user.part('panel') && focused() === user.box);
    await shortcut('b');
    await until(() => !isShown(user.part('sidebar')));
    await shortcut('k');
    await until(() => focused() === user.part('conversation-search'));
    const { id } = user.state().session;
    await shortcut('O', 'Shift');
    await until(() => user.state().session.id !== id && focused() === user.box);
  });

  it('returns the focus to what opened a panel, or to the text box if that is hidden', async () => {
    const user = await openConsole(await startReference());
    await user.openPanel('Log');
    await user.press('Close panel');
    await until(() => focused().textContent.trim() === 'Log');

    await user.openPanel('Log');
    await shortcut('b');
    await user.press('Close panel');
    await until(() => focused() === user.box);
  });

  it('leaves out the server’s details while there are none', async () => {
    const element = await fixture(html`<wf-console style="width: 780px; height: 580px"></wf-console>`);
    expect(isShown(query(element, 'nav'))).to.equal(true);
    expect(isShown(query(element, '.server'))).to.equal(false);
  });

  it('shows a host’s panel in the host’s own DOM, and can be routed', async () => {
    const calls = [];
    const render = (container, controller) => {
      calls.push(controller);
      container.textContent = 'Three orders';
      return { destroy: () => calls.push('destroyed') };
    };
    const panels = () => [{ id: 'orders', label: 'Orders', render: (...args) => render(...args) }];
    const user = await openConsole(await startReference(), { panels: panels(), panel: 'orders' });
    const heard = [];
    user.element.addEventListener('wf-panel', ({ detail }) => heard.push(detail.panel));
    await user.shows('panel', 'Orders Three orders');
    expect(user.element.textContent).to.equal('Three orders');
    user.element.panels = panels();
    await user.element.updateComplete;

    await user.openPanel('Log');
    expect(calls).to.have.ordered.members([user.element.controller, 'destroyed']);
    expect([user.element.getAttribute('panel'), user.element.textContent]).to.deep.equal(['log', '']);
    await user.press('Close panel');
    user.element.panel = 'no-such-panel';
    await user.element.updateComplete;
    expect(user.part('panel')).to.equal(undefined);
    expect(heard).to.deep.equal(['log', undefined]);
  });

  it('has a drawer on a phone', async () => {
    const server = await startReference();
    await server.seed(exchange('About tea', 'Tea is green.'));
    const user = await openConsole(server, {}, 320);
    expect(isShown(user.part('sidebar'))).to.equal(false);
    await user.press('Sidebar');
    await until(() => focused() === user.part('sidebar'));
    expect(user.part('header').closest('[inert]')).to.exist;
    await sendKeys({ press: 'Escape' });
    await until(() => !isShown(user.part('sidebar')) && focused().getAttribute('aria-label') === 'Sidebar');

    await user.press('Sidebar');
    await click((await user.row('About tea')).querySelector('button'));
    await user.sees('Tea is green.');
    expect(isShown(user.part('sidebar'))).to.equal(false);
    await user.run('List the files');
    await user.shows('header', 'Context');
    for (const name of ['header', 'status-bar']) expect(user.part(name).scrollWidth).to.be.at.most(320);
  });

  it('leads to an approval that a panel hides', async () => {
    const server = await startReference();
    const user = await openConsole(server, { panel: 'shortcuts' });
    user.element.send('Write a note to notes.md');
    await user.press('Show the approval');
    await user.press('Approve');
    await until(() => server.file('notes.md'));
  });

  it('speaks the page’s language, under the host’s own labels', async () => {
    const user = await openConsole(await startReference(), { lang: 'es-MX', labels: { logPanel: 'Bitácora' } });
    await user.openPanel('Procesos');
    await user.shows('panel', 'No hay procesos en segundo plano.');
    await user.shows('status-bar', 'Conectado');
    expect(user.has('Bitácora')).to.equal(true);
    user.element.lang = 'ja';
    await user.shows('panel', 'バックグラウンドプロセスはありません。');
  });
});
