// A transport that knows only the contract of 0.1.0. The conformance suite runs that version's whole example.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { watched } from '../support/headless.ts';
import { outline } from './support/http-agent.ts';

/** Its approval outlives its run: `decide` starts the next. */
const transportWith = (decisions) => ({
  connect: ({ emit }) => ({
    send() {
      emit({ type: 'tool-call', callId: 'c', name: 'pay', argsText: '{}' });
      emit({ type: 'approval', callId: 'c', approval: { id: 'a', choices: ['approve', 'reject'] } });
      emit({ type: 'run-end', outcome: 'waiting' });
    },
    stop: () => emit({ type: 'run-end', outcome: 'stopped' }),
    decide(id, { type }) {
      decisions.push([id, type]);
      emit({ type: 'run-start' });
      emit({ type: 'tool-update', callId: 'c', state: 'done' });
      emit({ type: 'text', text: 'Paid.' });
      emit({ type: 'run-end' });
    },
  }),
});

for (const reloads of [false, true]) {
  test(`decide goes on with a waiting reply${reloads ? ', after a reload' : ''}`, async () => {
    const decisions = [];
    let chat = watched(transportWith(decisions));
    chat.send('Pay');
    await chat.asking();
    if (reloads) {
      const { id, messages, live } = JSON.parse(JSON.stringify(chat.getSnapshot()));
      chat = watched(transportWith(decisions));
      chat.open({ id, messages: [...messages, live] });
    }
    await chat.decide('a', { type: 'approve' });
    assert.deepEqual([outline(await chat.finished()), decisions], [['pay:done', 'Paid.'], [['a', 'approve']]]);
    assert.equal(chat.getSnapshot().messages.length, 2);
  });
}
