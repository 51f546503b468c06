// What must hold for any stream and any visitor. PROPERTY_RUNS sets the cases for each protocol, and PROPERTY_SEED
// the seed.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { toolsOf } from '../../src/core/select.ts';
import { ChatController, textOf } from '../../src/headless.ts';
import { DIALECTS } from './support/dialects.ts';
import { scripts } from './support/scripts.ts';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 60);
const seed = Number(process.env.PROPERTY_SEED ?? 1);

const userTexts = ({ messages }) => messages.filter(({ role }) => role === 'user').map(({ parts }) => textOf(parts));

const count = (list, wanted) => list.filter((item) => `${item}` === `${wanted}`).length;

/** One chat on an in-memory network, with a record of all that happened. Its methods are a script's actions. */
class Session {
  requests = [];
  sent = [];
  /** Reply ids, once for each run that a decision started, and once for each run that ended. */
  resumed = [];
  ended = [];
  stoppedWaiting = [];
  replies = new Set();
  /** `[approval id, approved]`, for each decision that the visitor made and each approval open at a Stop. */
  made = [];
  errors = [];

  constructor(dialect) {
    this.dialect = dialect;
    this.#mount();
  }

  #mount() {
    const transport = this.dialect.transport({ endpoint: '/chat', fetch: (url, init) => this.#fetch(url, init) });
    this.chat = new ChatController({ transport });
    this.chat.observe((change, before, { live }) => {
      if (change.type === 'continue') this.resumed.push(live.id);
      // Ending a reply that waits is one more end.
      if (before.run?.status === 'waiting' && !live && change.type === 'run-end')
        this.stoppedWaiting.push(before.live.id);
    });
    this.chat.listen((name, detail) => {
      if (name === 'done') this.ended.push(detail.message.id);
      if (name === 'error') this.errors.push(detail);
    });
  }

  #fetch(url, { body, signal }) {
    const state = this.state;
    const request = { url, json: JSON.parse(body), reply: state.live?.id, prompts: userTexts(state) };
    this.requests.push(request);
    if (url !== '/chat') return new Response();
    return new Promise((resolve, reject) => {
      const stream = new ReadableStream({ start: (controller) => void (request.stream = controller) });
      request.answer = (status) => {
        if (request.status) return;
        request.status = status;
        resolve(
          new Response(status === 200 ? stream : 'Server says no', {
            status,
            headers: { 'content-type': 'text/event-stream' },
          }),
        );
      };
      request.break = () => {
        request.over = true;
        request.stream.error(new Error('Gone'));
        reject(new Error('Gone'));
      };
      signal.addEventListener('abort', request.break);
    });
  }

  get state() {
    return this.chat.getSnapshot();
  }

  get #open() {
    return this.requests.findLast(({ stream, over }) => stream && !over);
  }

  get #asking() {
    return toolsOf(this.state.live?.parts).flatMap(({ approval }) => (approval?.status === 'open' ? approval : []));
  }

  write(text, size) {
    const bytes = Buffer.from(text);
    this.#open?.answer(200);
    for (let at = 0; at < bytes.length; at += size) this.#open?.stream.enqueue(bytes.subarray(at, at + size));
  }

  close() {
    const request = this.#open;
    request?.answer(200);
    request?.stream.close();
    if (request) request.over = true;
  }

  cut = () => this.#open?.break();
  refuse = () => this.#open?.answer(500);
  retry = () => this.chat.retry();
  release = () => this.chat.release(this.state.queue[0]?.id);

  send() {
    this.sent.push(`Message ${this.sent.length}`);
    assert.ok(this.chat.send(this.sent.at(-1)));
  }

  decide(index, decision) {
    const { id, choices } = this.#asking.at(index) ?? this.#asking[0] ?? {};
    if (!choices?.includes(decision.type)) return;
    this.made.push([id, decision.type !== 'reject']);
    // A double click.
    this.chat.decide(id, decision);
    this.chat.decide(id, decision);
  }

  stop() {
    this.made.push(...this.#asking.map(({ id }) => [id, false]));
    this.chat.stop();
  }

  /** Leaving rejects the approvals of a run that cannot go on without the page. */
  disconnect() {
    if (!this.dialect.resumes) this.made.push(...this.#asking.map(({ id }) => [id, false]));
    this.chat.disconnect();
  }

  reload() {
    const { id, messages, live, queue } = JSON.parse(JSON.stringify(this.state));
    this.disconnect();
    this.#mount();
    this.chat.open({ id, queue, messages: live ? [...messages, live] : messages });
  }

  /** Lets everything under way settle, and checks that the chat is not stuck. */
  async pause() {
    for (let i = 0; i < 3; i++) await tick();
    const { live } = this.state;
    if (live) this.replies.add(live.id);
    if (live?.status === 'waiting') assert.ok(this.#asking.length, 'a reply waits for no decision');
  }

  async check() {
    const { messages, queue } = this.state;
    const kept = [...userTexts(this.state), ...queue.map(({ text }) => text)];
    assert.deepEqual(kept.sort(), this.sent.toSorted(), "the visitor's text is lost or doubled");
    for (const { code, message } of this.errors) {
      if (code === 'server')
        assert.doesNotMatch(message ?? '', /Cannot |is not |JSON at|Unexpected/, 'something threw');
    }
    for (const { parts } of messages) {
      assert.ok(
        !toolsOf(parts).some(({ state }) => state === 'running' || state === 'preparing'),
        'a call is left open',
      );
    }
    const posts = this.requests.filter(({ url }) => url === '/chat');
    for (const id of new Set([...this.replies, ...this.ended])) {
      const runs = 1 + count(this.resumed, id);
      assert.equal(count(this.ended, id), runs + count(this.stoppedWaiting, id), 'a run does not end once');
      assert.ok(posts.filter(({ reply }) => reply === id).length <= runs, 'a request is sent twice');
    }
    for (const { json, prompts } of posts) assert.deepEqual(await this.dialect.check(json), prompts);

    const decisionsIn = (requests) => requests.flatMap(({ json }) => this.dialect.decisions(json));
    const taken = decisionsIn(this.requests.filter(({ url, status }) => url !== '/chat' || status === 200));
    for (const decision of decisionsIn(this.requests)) {
      assert.ok(count(this.made, decision), `nobody decided ${decision}`);
      assert.ok(count(taken, decision) <= count(this.made, decision), `${decision} is sent twice`);
    }
    return taken.length;
  }
}

for (const [protocol, dialect] of Object.entries(DIALECTS)) {
  test(`${protocol} stays sound under any stream and any visitor`, async (t) => {
    t.mock.method(console, 'warn', () => {});
    let requests = 0;
    let decisions = 0;
    const property = fc.asyncProperty(scripts(protocol, dialect), async (script) => {
      const session = new Session(dialect);
      const ending = [['stop'], ['stop'], ['send'], ['stop']].map((action) => [action, true]);
      for (const [[action, ...args], pauses] of [[['send'], true], ...script, ...ending]) {
        if (action === 'write' && !session.state.live) await (session.send(), session.pause());
        session[action](...args);
        if (pauses) await session.pause();
      }
      while (session.state.live) await (session.stop(), session.pause());
      decisions += await session.check();
      requests += session.requests.length;
    });
    await fc.assert(property, { numRuns, seed, includeErrorInReport: true });
    assert.ok(requests > numRuns && (decisions || !dialect.ask), 'the scripts reach too little');
    t.diagnostic(`${numRuns} cases, ${requests} requests, ${decisions} decisions`);
  });
}
