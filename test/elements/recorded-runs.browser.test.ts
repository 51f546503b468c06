import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import { textOf } from '../../src/index.ts';
import { openChat } from '../support/chat.ts';
import { control, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

const STATES = { ok: 'done', error: 'failed' };
const STATE_WORDS = { error: 'Failed', rejected: 'Rejected', expired: 'Expired', unfinished: 'No result' };
const OUTCOMES = { approved: 'Approved', modified: 'Approved with changes', rejected: 'rejected', expired: 'expired' };
const wordsOf = (markdown) => markdown.replace(/\]\(.*?\)|^\d+\./gm, '').match(/\w+/g);

const files = await executeServerCommand('read-runs', 'wf');
const runs = Object.keys(files)
  .filter((file) => file.endsWith('.sse'))
  .map((name) => ({ ...JSON.parse(files[name.replace('.sse', '.json')]), name, stream: files[name] }));

/** The network joins small writes, so the bytes are parted again on their way in. */
async function byteByByte(...request) {
  const response = await fetch(...request);
  const split = new TransformStream({
    transform: (chunk, stream) => chunk.forEach((byte) => stream.enqueue(Uint8Array.of(byte))),
  });
  return new Response(response.body.pipeThrough(split), response);
}

async function decide(visitor, { decision, modifiedArgs = {}, note }) {
  const card = await until(() => visitor.all('wf-approval-card').find((other) => control(other, 'Reject')));
  if (decision === 'modified') await visitor.press('Edit', card);
  for (const [name, value] of Object.entries(modifiedArgs))
    await visitor.fill(await visitor.find(name, card), `${value}`);
  if (note) await visitor.fill(await visitor.find('Note (optional)', card), note);
  await visitor.press(decision === 'rejected' ? 'Reject' : 'Approve', card);
}

async function replay({ stream, request, approvals, recordedAt }, properties) {
  const visitor = await openChat({ toolHistory: true, ...properties });
  visitor.chat.load(request.messages.slice(0, -1));
  const exchange = await visitor.ask(request.messages.at(-1).content);
  expect(exchange.json).to.deep.equal(request);

  const moved = stream.replace(/(?<="expiresAt":)\d+/g, (time) => Number(time) + Date.now() - recordedAt);
  const bytes = new TextEncoder().encode(moved);
  let sent = 0;
  for (const { sentAfterByte, body } of approvals) {
    exchange.write(bytes.subarray(sent, (sent = sentAfterByte)));
    await decide(visitor, body);
    const decision = await visitor.server.next('/api/approve');
    expect(decision.json).to.deep.equal(body);
    decision.reply();
    await until(() => !visitor.has('Reject'));
  }
  exchange.write(bytes.subarray(sent)).end();
  await visitor.idle();
  expect(visitor.server.requests).to.have.length(1 + approvals.length);
  return visitor;
}

function checkModel(reply, expected) {
  expect(reply.status).to.equal(expected.status === 'error' ? 'failed' : 'done');
  const parts = reply.parts.filter(({ type }) => type === 'text' || type === 'tool');
  expect(parts.map(({ type }) => type)).to.deep.equal(expected.parts.map(({ type }) => type));
  expected.parts.forEach(({ text, id, name, args, modifiedArgs, state, output }, index) => {
    if (text) return expect(parts[index].text).to.equal(text);
    expect(parts[index]).to.deep.include({
      callId: id,
      name,
      args: modifiedArgs ?? args,
      state: STATES[state] ?? state,
    });
    expect(parts[index].output).to.deep.equal(output);
  });
  expect(reply.parts.find(({ type }) => type === 'reasoning')?.text ?? null).to.equal(expected.reasoning);
}

async function checkScreen(visitor, { parts, reasoning, usage, error, stepLimitReached }) {
  const row = visitor.all('.row.assistant').at(-1);
  const drawn = [...row.querySelectorAll('wf-markdown, wf-tool-card')];
  expect(drawn).to.have.length(parts.length);
  for (const [index, part] of parts.entries()) {
    const text = shownText(drawn[index]);
    if (part.text) expect(text.match(/\w+/g)).to.include.members(wordsOf(part.text));
    else
      expect(text)
        .to.include(part.name)
        .and.include(STATE_WORDS[part.state] ?? '');
    if (part.nestedText) expect(text).to.include(part.nestedText);
    if (part.approval) expect(shownText(drawn[index].nextElementSibling)).to.include(OUTCOMES[part.approval]);
  }
  const text = shownText(row);
  expect(text).not.to.match(/undefined|用户拒绝|\[object/);
  expect(/(\d+) tokens/.exec(text)?.[1]).to.equal(usage ? `${usage.total_tokens}` : undefined);
  expect(text.includes('stopped before answering')).to.equal(!!stepLimitReached);
  expect(row.querySelectorAll('[part=error]')).to.have.length(error ? 1 : 0);
  if (error) expect(text).to.include(error.message);
  if (!reasoning) return;
  expect(text).not.to.include(reasoning);
  await visitor.press(/^Reason/, row);
  await visitor.sees(reasoning);
}

for (const [how, properties] of Object.entries({ whole: {}, 'a byte at a time': { fetch: byteByByte } })) {
  describe(`a recorded wf run, ${how}`, () => {
    for (const run of runs) {
      it(run.name, async () => {
        const visitor = await replay(run, properties);
        const [{ message }, ...more] = visitor.heard('wf-done');
        expect(more).to.deep.equal([]);
        checkModel(message, run.expected);
        expect(textOf(message.parts)).to.equal(textOf(run.expected.parts));
        expect(visitor.heard('wf-event').filter(({ name }) => name.startsWith('x:'))).to.deep.equal(
          run.expected.customEvents,
        );
        await checkScreen(visitor, run.expected);
      });
    }
  });
}
