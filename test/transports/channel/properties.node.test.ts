// What must hold for any run, wherever the socket drops or the visitor presses Stop. PROPERTY_RUNS sets the cases for
// each dialect, and PROPERTY_SEED the seed.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { textOf } from '../../../src/headless.ts';
import { KINDS } from '../../support/channel-server.ts';
import { until } from '../../support/until.ts';
import { connected, END, FLUSH, result, START, text, thinking, use } from './setup.ts';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 40);
const seed = Number(process.env.PROPERTY_SEED ?? 1);
/** Cases mostly wait for timers, so they run side by side. */
const BATCH = 20;

const maybe = (arbitrary, freq) => fc.option(arbitrary, { nil: undefined, freq });
const moment = fc.noBias(fc.nat(999));
const speech = { thoughts: fc.nat(2), words: fc.nat(3) };
const turns = fc.array(
  fc.record({
    toolRounds: fc.array(fc.record({ ...speech, decision: maybe(fc.constantFrom('approve', 'reject'), 3) }), {
      maxLength: 2,
    }),
    lastRound: fc.record({ ...speech, words: fc.integer({ min: 1, max: 3 }) }),
    dropAt: maybe(moment, 4),
    /** The run goes on without the socket, and the chat is back by this step. */
    backAt: moment,
    stopAt: fc.oneof(fc.constant(undefined), moment),
    /** The socket drops as the message leaves. */
    dropsMessage: fc.constantFrom(false, false, false, false, false, true),
    /** Frames may still be on their way when the next thing happens. */
    isBurst: fc.boolean(),
    /** The visitor writes again without waiting for a cut-off reply to be completed. */
    isHurried: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
);

/** A run's frames, with a `decide` step where it waits for the visitor. No two pieces of text are alike. */
function stepsOf({ toolRounds, lastRound }, turn) {
  const speak = ({ thoughts, words }, round) => [
    START,
    ...Array.from({ length: thoughts }, (_, n) => thinking(`(${turn}.${round}.${n})`)),
    ...Array.from({ length: words }, (_, n) => text(`[${turn}.${round}.${n}]`)),
  ];
  const callTool = (round, index) => {
    const { decision } = round;
    const id = `call-${turn}-${index}`;
    const ask = [
      { type: 'permission', toolName: 'bash', input: {} },
      { type: 'decide', decision },
    ];
    return [...speak(round, index), use(id, 'bash'), FLUSH, ...(decision ? ask : []), result(id, 'ok')];
  };
  return [...toolRounds.flatMap(callTool), ...speak(lastRound, toolRounds.length), FLUSH, END];
}

const joined = (items, type, field) => items.flatMap((item) => (item.type === type ? item[field] : [])).join('');

/** One chat on one server, with a record of what each of them did. */
class Case {
  /** For each turn, the visitor's message and the frames of its run. */
  turns = [];
  answers = [];
  runCount = 0;
  dropCount = 0;

  constructor({ server, chat }) {
    Object.assign(this, { server, chat });
  }

  #received(type) {
    return this.server.received.filter((frame) => frame.type === type);
  }

  #drop() {
    this.dropCount++;
    this.server.drop();
  }

  async #reconnected() {
    await until(() => this.server.sockets.size, 'a new socket');
    await this.chat.is('open');
  }

  /** Resolves to the server's end of the socket that took the message. */
  async #ask(message, dropsMessage) {
    const { server, chat } = this;
    const hasArrived = () => this.#received('chat').some(({ content }) => content === message);
    let client = server.newest();
    this.runCount++;
    chat.send(message);
    if (dropsMessage) {
      this.#drop();
      await this.#reconnected();
      await chat.finished();
    }
    if (dropsMessage && !hasArrived()) {
      client = server.newest();
      this.runCount++;
      assert.ok(chat.retry(), 'a message that never arrived cannot be retried');
    }
    await until(hasArrived, 'the message to arrive');
    return client;
  }

  async #stop(isAsking) {
    if (isAsking) await this.chat.asking();
    if (isAsking) this.answers.push('no');
    const count = this.#received('stop').length;
    this.chat.stop();
    await until(() => this.#received('stop').length > count, 'Stop to arrive');
  }

  async #decide(type) {
    const { id } = (await this.chat.asking()).approval;
    this.answers.push(type === 'approve' ? 'yes' : 'no');
    // A double click.
    this.chat.decide(id, { type });
    this.chat.decide(id, { type });
    await until(() => this.#received('permission').length >= this.answers.length, 'the decision to arrive');
  }

  async play(turn) {
    const { server, chat } = this;
    const record = { message: `Message ${this.turns.length}`, frames: [] };
    const steps = stepsOf(turn, this.turns.length);
    this.turns.push(record);
    const client = await this.#ask(record.message, turn.dropsMessage);
    const isConnected = () => server.sockets.has(client);

    for (const [index, step] of steps.entries()) {
      const isNow = (at) => at % steps.length === index;
      const stopsNow = isNow(turn.stopAt) && isConnected();
      if (stopsNow) await this.#stop(step.type === 'decide');
      if (isNow(turn.dropAt) && isConnected()) this.#drop();
      // Only the spec's server interrupts a run.
      if (!client.busy) break;
      if (isNow(turn.backAt)) await this.#reconnected();
      if (step.type === 'decide') {
        if (isConnected() && !stopsNow) await this.#decide(step.decision);
        continue;
      }
      record.frames.push(step);
      if (isConnected() && !turn.isBurst) await chat.get(step);
      else client.send(step);
    }
    record.isCutOff = !isConnected();
    await this.#reconnected();
    await chat.finished();
    if (!turn.isHurried) await this.#showsAll();
  }

  /** For each of the visitor's messages: its text, and all the thinking and text that follows it. */
  #shown() {
    const shown = [];
    for (const { role, parts } of this.chat.getSnapshot().messages) {
      if (role === 'user') shown.push({ message: textOf(parts), parts: [] });
      else shown.at(-1)?.parts.push(...parts);
    }
    return shown.map(({ message, parts }) => [
      message,
      joined(parts, 'reasoning', 'text'),
      joined(parts, 'text', 'text'),
    ]);
  }

  #assertShowsAll() {
    const shown = this.#shown();
    const expected = this.turns.map(({ message, frames, isCutOff }, index) => {
      const whole = [message, joined(frames, 'thinking', 'content'), joined(frames, 'text', 'content')];
      // A basic server cannot resume a session, so its reply stays as far as it had come.
      if (!isCutOff || this.server.kind !== 'basic') return whole;
      return [message, ...[1, 2].map((at) => whole[at].slice(0, shown[index]?.[at].length))];
    });
    assert.deepEqual(shown, expected);
    return true;
  }

  async #showsAll() {
    const isShown = () => {
      try {
        return this.#assertShowsAll();
      } catch {
        return false;
      }
    };
    await until(isShown).catch(() => this.#assertShowsAll());
  }

  async check() {
    await this.#showsAll();
    const ended = this.chat.heard('done').map(({ message }) => message.id);
    assert.deepEqual([ended.length, new Set(ended).size], [this.runCount, this.runCount], 'a run does not end once');
    const sent = (type, field) => this.#received(type).map((frame) => frame[field]);
    assert.deepEqual(
      sent('chat', 'content'),
      this.turns.map(({ message }) => message),
    );
    assert.deepEqual(sent('permission', 'result'), this.answers);
  }
}

describe('the channel, under any run, drop and Stop', { concurrency: true }, () => {
  for (const kind of KINDS) {
    it(`loses and repeats nothing on the ${kind} server`, async (t) => {
      const reached = { drops: 0, decisions: 0 };
      const play = async (script) => {
        const played = new Case(await connected(t, { kind, echo: false }));
        try {
          for (const turn of script) await played.play(turn);
          await played.check();
        } catch (error) {
          throw new Error(`${error.message}\nin ${JSON.stringify(script)}`, { cause: error });
        } finally {
          played.chat.disconnect();
          played.server.close();
        }
        reached.drops += played.dropCount;
        reached.decisions += played.answers.length;
      };
      const scripts = fc.sample(turns, { numRuns, seed });
      while (scripts.length) await Promise.all(scripts.splice(0, BATCH).map(play));
      assert.ok(reached.drops && reached.decisions, 'the scripts reach too little');
      t.diagnostic(`${numRuns} cases, ${reached.drops} drops, ${reached.decisions} decisions`);
    });
  }
});
