import { expect, fixture, html } from '@open-wc/testing';
import '../../src/parts.ts';
import { sendKeys } from '@web/test-runner-commands';
import { expectAccessible } from '../support/axe.ts';
import { openChat, visit } from '../support/chat.ts';
import { control, focused, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

/** `args` is JSON text, so that it can hold what `JSON.stringify` would change. */
function ask(request, id, args, more = {}) {
  const fields = JSON.stringify({ id, toolCallId: id, name: 'book', ...more }).slice(0, -1);
  request.write(`event: wf:approval_request\ndata: ${fields},"args":${args}}\n\n`);
}

async function asking(args, { properties, ...more } = {}) {
  const visitor = await openChat(properties);
  const request = await visitor.ask();
  ask(request, 'a', args, more);
  await visitor.find('Approve');
  return Object.assign(visitor, { request, card: visitor.all('wf-approval-card')[0] });
}

const alone = (approval = {}) => ({
  type: 'tool',
  id: 't',
  callId: 'c',
  name: 'book',
  state: 'running',
  argsText: '{}',
  approval: { id: 'a', argsText: '{}', status: 'open', choices: ['approve', 'reject'], ...approval },
});

async function approvedBody(visitor) {
  await visitor.press('Approve');
  return (await visitor.server.next('/approve')).body;
}

describe('<wf-approval-card>', () => {
  it('shows the reason, a countdown and every argument with no click', async () => {
    const visitor = await asking('{"trip":{"legs":[{"to":"Oslo"}]},"n":9007199254740993}', {
      reason: 'It costs money',
      expiresAt: Date.now() + 290_000,
    });
    await visitor.sees('to: "Oslo"');
    expect(shownText(visitor.card)).to.match(/4:\d\d left It costs money .* n: 9007199254740993/);
    const before = shownText(visitor.all('[role=timer]')[0]);
    await until(() => shownText(visitor.all('[role=timer]')[0]) !== before);
    expect(visitor.has('Stop')).to.equal(true);
  });

  it('spells out what could hide in an argument', async () => {
    const command = `echo a\u202eb\u200bc${'\n'.repeat(300)}rm -rf /${' '.repeat(500)}now`;
    const visitor = await asking(`{"command":${JSON.stringify(command)},"__proto__":{"user":"root"}}`);
    await visitor.sees('echo a\\u202Eb\\u200Bc⏎ × 300 rm -rf /␣ × 500now');
    await visitor.sees('user: "root"');
  });

  it('says plainly that a long argument is folded, and shows all of it on request', async () => {
    const visitor = await asking(JSON.stringify({ script: `${'step\n'.repeat(3000)}last line` }));
    await visitor.sees('Characters not shown: 14,909');
    await visitor.press('Show more');
    await until(() => visitor.all('.text').at(-1).textContent.endsWith('last line'));
  });

  it('takes no click when it appears, nor when it replaces another', async () => {
    const decisions = [];
    const card = await fixture(
      html`<wf-approval-card @wf-decision=${({ detail }) => decisions.push(detail)}></wf-approval-card>`,
    );
    for (const id of ['first', 'second']) {
      card.call = alone({ id });
      await card.updateComplete;
      const approve = control(card, 'Approve');
      approve.click();
      expect([approve.disabled, decisions]).to.deep.equal([true, []]);
      await until(() => !approve.disabled);
    }
    for (const name of ['Approve', 'Approve', 'Reject']) control(card, name).click();
    expect(decisions).to.deep.equal([{ id: 'second', decision: { type: 'approve' } }]);
  });

  it('takes neither the focus nor typed text for consent', async () => {
    const visitor = await openChat();
    const request = await visitor.ask();
    await visitor.type('yes');
    ask(request, 'a', '{"n":1}');
    await until(() => control(visitor.chat, 'Approve')?.disabled === false);
    expect(focused()).to.equal(visitor.box);
    await sendKeys({ press: 'Enter' });
    await visitor.fill(await visitor.find('Note (optional)'), 'approve');
    await sendKeys({ press: 'Enter' });
    expect(visitor.chat.controller.getSnapshot().live.parts[0].approval.status).to.equal('open');
  });

  it('sends each of two decisions under its own id, and keeps the outcomes', async () => {
    const visitor = await asking('{"n":1}');
    ask(visitor.request, 'b', '{"n":2}');
    const second = await until(() => visitor.all('wf-approval-card')[1]);
    await visitor.press('Approve', visitor.card);
    (await visitor.server.next('/approve')).reply();
    await visitor.sees('Approved');
    await visitor.fill(await visitor.find('Note (optional)', second), 'Too dear');
    await visitor.press('Reject', second);
    (await visitor.server.next('/approve')).reply();
    await visitor.sees('You rejected this Too dear');
    expect(visitor.server.to('/approve').map(({ json }) => json)).to.deep.equal([
      { id: 'a', decision: 'approved' },
      { id: 'b', decision: 'rejected', note: 'Too dear' },
    ]);
  });

  it('shows a failed decision, which can be made again', async () => {
    const visitor = await asking('{}');
    await visitor.press('Approve');
    const slow = await visitor.server.next('/approve');
    await visitor.sees('Sending…');
    expect(control(visitor.card, 'Reject').disabled).to.equal(true);
    slow.reply(503, 'Busy');
    await visitor.sees('Your decision was not sent. Busy');
    expect(await approvedBody(visitor)).to.equal('{"id":"a","decision":"approved"}');
  });

  it('can still be answered when its time seems to be up', async () => {
    const card = await fixture(
      html`<wf-approval-card .call=${alone({ expiresAt: Date.now() - 600_000 })}></wf-approval-card>`,
    );
    await visit(card).sees('May have expired');
    await until(() => !control(card, 'Approve').disabled);
  });

  it('offers only the decisions that the transport can carry', async () => {
    const card = await fixture(
      html`<wf-approval-card .call=${alone({ choices: ['approve', 'reject', 'always'] })}></wf-approval-card>`,
    );
    const visitor = visit(card);
    await visitor.sees('lets book run with any arguments');
    expect(['Always allow', 'Edit', 'Note (optional)'].map(visitor.has)).to.deep.equal([true, false, false]);
  });

  it('makes a form from the values, shows what changed, and leaves the rest exact', async () => {
    const visitor = await asking('{"order":9007199254740993,"nights":3,"who":"Ada","pets":false,"tags":["a"]}');
    await visitor.press('Edit');
    await visitor.fill(await visitor.find('nights'), '1,5');
    await visitor.sees('with no commas');
    expect(control(visitor.card, 'Approve').disabled).to.equal(true);
    await visitor.fill(await visitor.find('nights'), ' +02 ');
    await visitor.sees('Was 3');
    await visitor.press('pets');
    expect(await approvedBody(visitor)).to.equal(
      '{"id":"a","decision":"modified","modifiedArgs":{"order":9007199254740993,"nights":2,"who":"Ada","pets":true,"tags":["a"]}}',
    );
    visitor.server.to('/approve')[0].reply();
    await visitor.sees('Approved with changes nights: 3 → 2 pets: false → true');
  });

  it("makes a form from the host's schema, and holds values to it", async () => {
    const properties = {
      nights: { type: 'integer', title: 'Nights', maximum: 7 },
      berth: { enum: ['inner', 'outer'] },
      remark: { type: 'string', description: 'For the harbour master' },
    };
    const visitor = await asking('{"nights":3,"berth":"inner"}', {
      properties: { toolSchemas: { book: { properties } } },
    });
    await visitor.press('Edit');
    for (const [typed, words] of [
      ['9', 'Enter 7 or less'],
      ['1.5', 'whole number'],
      ['4', 'harbour master'],
    ]) {
      await visitor.fill(await visitor.find('Nights'), typed);
      await visitor.sees(words);
    }
    Object.assign(await visitor.find('berth'), { selectedIndex: 1 }).dispatchEvent(new Event('change'));
    await visitor.fill(await visitor.find('remark'), '12');
    expect(JSON.parse(await approvedBody(visitor)).modifiedArgs).to.deep.equal({
      nights: 4,
      berth: 'outer',
      remark: '12',
    });
  });

  it('sends what was typed, even under a pattern that JavaScript cannot read', async () => {
    const toolSchemas = { book: { properties: { to: { pattern: '(?P<city>.+)' } } } };
    const visitor = await asking('{"to":"Oslo"}', { properties: { toolSchemas } });
    await visitor.press('Edit');
    await visitor.fill(await until(() => visitor.all('.form textarea')[0]), 'Rome');
    expect(await approvedBody(visitor)).to.include('"modifiedArgs":{"to":"Rome"}');
  });

  it('spells out hidden characters past 64 levels too', async () => {
    const visitor = await asking(`${'['.repeat(66)}"a\u202eb"${']'.repeat(66)}`);
    await until(() => visitor.all('mark')[0]?.textContent === '\\u202E');
  });

  it('takes no click when another call asks the same under the same id', async () => {
    const card = await fixture(html`<wf-approval-card .call=${alone()}></wf-approval-card>`);
    await until(() => control(card, 'Approve')?.disabled === false);
    card.call = { ...alone(), id: 'another' };
    await card.updateComplete;
    expect(control(card, 'Approve').disabled).to.equal(true);
  });

  for (const [name, typed] of Object.entries({ 'as it was filled in': 'Rome', untouched: '' })) {
    it(`opens a question in its form, and submits it ${name}`, async () => {
      const call = alone({ choices: ['edit', 'reject'], argsText: '{"city":""}' });
      const card = await fixture(html`<wf-approval-card .call=${call}></wf-approval-card>`);
      const visitor = visit(card);
      let decision;
      card.addEventListener('wf-decision', ({ detail }) => ({ decision } = detail));
      await visitor.sees('Your answer is needed');
      if (typed) await visitor.fill(visitor.all('textarea')[0], typed);
      await visitor.press('Submit');
      expect(decision).to.deep.equal({ type: 'edit', argsText: `{"city":"${typed}"}` });
      card.call = alone({ ...call.approval, status: 'decided', decision });
      await visitor.sees(`Answered city: "${typed}"`);
    });
  }

  it('approves what was asked once an edit is discarded', async () => {
    const visitor = await asking('{"who":"a\\u200bb"}');
    await visitor.press('Edit');
    expect((await visitor.find('who')).value).to.equal('"a\\u200Bb"');
    await visitor.fill(await visitor.find('who'), '"c"');
    await visitor.press('Discard changes');
    expect(await approvedBody(visitor)).to.equal('{"id":"a","decision":"approved"}');
  });
});

describe('text typed for an approval', () => {
  const LETTER = `Dear <b>harbour</b>, ${'please '.repeat(40)}reply.`;

  async function typing() {
    const visitor = await asking('{"letter":"Hello","nights":3,"boat":"Marigold"}');
    await visitor.press('Edit');
    const letter = await visitor.find('letter');
    letter.value = LETTER;
    letter.dispatchEvent(new Event('input'));
    await visitor.fill(await visitor.find('nights'), '4,5');
    await visitor.fill(await visitor.find('Note (optional)'), 'By Friday');
    return visitor;
  }

  for (const [how, end] of Object.entries({
    'the server dies': ({ request }) => request.cut(),
    'it expires': ({ request }) =>
      request.event('wf:tool_result', { id: 'a', ok: false, error: { code: 'timeout', message: 'Timed out' } }),
    'the run is stopped': ({ chat }) => chat.stop(),
  })) {
    it(`can be had back, whole, when ${how}`, async () => {
      const visitor = await typing();
      end(visitor);
      await visitor.sees(`What you typed was not sent. letter ${LETTER} nights 4,5 Your note By Friday`);
      expect(focused().matches('.outcome')).to.equal(true);
      await expectAccessible(visitor.chat);
      const copied = [];
      navigator.clipboard.writeText = async (text) => copied.push(text);
      await visitor.press('Copy', visitor.card);
      await visitor.sees('Copied');
      delete navigator.clipboard.writeText;
      expect(copied).to.eql([LETTER]);
    });
  }

  it('stays in a card that shows whatever is open', async () => {
    const visitor = await typing();
    const card = Object.assign(document.createElement('wf-approval-card'), { slot: 'footer' });
    visitor.chat.append(card);
    visitor.request.cut();
    await until(() => shownText(card).includes('Your note By Friday'));
  });

  it("is not called unsent after the visitor's own decision", async () => {
    const visitor = await typing();
    await visitor.press('Reject');
    (await visitor.server.next('/approve')).reply(200, {});
    await visitor.sees('You rejected this');
    expect(visitor.text()).not.to.include('not sent');
  });
});
