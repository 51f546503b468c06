// A run that the inspector records plays back to the same conversation.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Recorder } from '../../../src/elements/inspector/recorder.ts';
import { replayTransport } from '../../../src/headless.ts';
import { watched } from '../../support/headless.ts';
import { until } from '../../support/until.ts';
import { channelAgent } from '../support/channel-agent.ts';
import { DIALECTS } from '../support/dialects.ts';
import { httpAgent, outline } from '../support/http-agent.ts';

const played = (file) => watched(replayTransport(file, { speed: Infinity }));

const shown = (chat) =>
  chat
    .getSnapshot()
    .messages.map((message) => [message.status, outline(message), message.parts.map(({ argsText }) => argsText)]);

const AGENTS = [
  ...Object.entries(DIALECTS).map(([name, dialect]) => [name, httpAgent(dialect)]),
  ['channel', channelAgent],
];

for (const [protocol, agent] of AGENTS) {
  test(`${protocol} plays back with its tools, big numbers, approvals and lost connections`, async (t) => {
    const { chat, turn } = await agent.start(t);
    const recorder = new Recorder();
    chat.listen((name, detail) => {
      if (name === 'event') recorder.add(detail, chat.getSnapshot());
      if (name === 'done') recorder.end(detail.message, chat.getSnapshot());
    });
    const approve = async (chat) => agent.asks && chat.decide((await chat.asking()).approval.id, { type: 'approve' });

    chat.send('Pay');
    let reply = await turn();
    reply.text('茶🍵');
    reply.call('c1', 'pay', '{"to":9007199254740993}');
    if (agent.asks) {
      reply.ask([['a1', 'c1']]);
      approve(chat);
      reply = await reply.resumed(1);
    }
    reply.result('c1', '"paid"');
    reply.end();
    await chat.finished();
    chat.send('More');
    reply = await turn();
    reply.text('Half');
    await until(() => chat.reply().parts.length);
    reply.cut();
    await chat.finished();

    const file = recorder.toFile();
    assert.equal(file.protocol, protocol);
    const again = played(JSON.stringify(file));
    again.send('Pay');
    await approve(again);
    await again.finished();
    again.send('More');
    await again.finished();
    assert.deepEqual(shown(again), shown(chat));
  });
}

const token = { at: 0, name: 'wf:token', data: { text: '茶' } };
const FILE = { format: 'wf-chat-runs', protocol: 'wf', runs: [{ events: [token] }] };
const withRun = (run) => ({ ...FILE, runs: [run] });

for (const [name, source] of Object.entries({
  'parsed JSON': FILE,
  'a byte order mark': `\ufeff${JSON.stringify(FILE)}`,
  'tabs and CRLF': `${JSON.stringify(FILE, null, '\t').replaceAll('\n', '\r\n')}\r\n`,
  'escaped characters': JSON.stringify(FILE).replace('茶', '\\u8336'),
  'exact text on several lines': withRun({ events: [{ name: 'wf:token', exact: '{\n\n"text": "茶"}' }] }),
})) {
  test(`a recording with ${name} plays`, async () => {
    const chat = played(source);
    chat.send('Hi');
    assert.deepEqual(outline(await chat.finished()), ['茶']);
  });
}

for (const [source, words] of [
  ['', /empty/],
  ['{"format":', /not JSON/],
  [Buffer.from(JSON.stringify(FILE), 'utf16le').toString(), /UTF-8/],
  [' '.repeat(64_000_001), /64 MB/],
  ['[]', /"format"/],
  [{ ...FILE, protocol: 'grpc' }, /"protocol" is not one of/],
  [{ ...FILE, runs: [] }, /no "runs"/],
  [withRun(null), /runs\[0\] has no "events"/],
  [withRun({ events: [], ending: 'oops' }), /"ending"/],
  [withRun({ events: [token, { ...token, name: 'a\nb' }] }), /runs\[0\]\.events\[1\] needs a "name"/],
  [withRun({ events: [{ ...token, at: '5' }] }), /"at"/],
  [withRun({ events: [{ name: 'a' }] }), /no "data"/],
]) {
  test(`a bad recording is refused at once: ${words.source}`, () => assert.throws(() => played(source), words));
}

test('past the last run a message gets an error, and a new chat starts again', async () => {
  const chat = played(FILE);
  const ask = async () => (chat.send('Hi'), outline(await chat.finished()));
  assert.deepEqual([await ask(), await ask()], [['茶'], ['refused']]);
  chat.clear();
  assert.deepEqual(await ask(), ['茶']);
});

test('a request that failed fails again', async () => {
  const chat = played(withRun({ events: [], ending: 'unauthorized' }));
  chat.send('Hi');
  assert.deepEqual(outline(await chat.finished()), ['unauthorized']);
});

test('an event waits for its time, and Stop ends the run', async () => {
  const chat = watched(replayTransport(withRun({ events: [token, { ...token, at: 600 }] })));
  chat.listen((name) => void (name === 'event' && setImmediate(() => chat.stop())));
  chat.send('Hi');
  const reply = await chat.finished();
  assert.deepEqual([reply.status, outline(reply)], ['stopped', ['茶']]);
});
