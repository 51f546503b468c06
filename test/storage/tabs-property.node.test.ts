import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { textOf, versionsOf } from '../../src/headless.ts';
import { sleep, until } from '../support/until.ts';
import { memoryStore } from './memory-store.ts';
import { closeTabs, openTab, site } from './tabs.ts';

// Node 20 has no Web Locks, and the stand-in for plain http: pages takes its time. This one does not.
const queues = new Map();
globalThis.navigator ??= {};
Object.defineProperty(navigator, 'locks', {
  value: {
    async request(name, { ifAvailable }, use) {
      const earlier = queues.get(name);
      if (earlier && ifAvailable) return use(null);
      const turn = Promise.resolve(earlier).then(() => use({ name }));
      queues.set(name, turn);
      await turn;
      if (queues.get(name) === turn) queues.delete(name);
    },
  },
});

// Each step waits until the tabs have heard each other, which the real channel does not tell.
const channels = new Set();
let notesInFlight = 0;
globalThis.BroadcastChannel = class {
  constructor(name) {
    this.name = name;
    channels.add(this);
  }
  postMessage(data) {
    const others = [...channels].filter((other) => other !== this && other.name === this.name);
    notesInFlight++;
    setImmediate(() => {
      for (const other of others) if (channels.has(other)) other.onmessage({ data });
      setImmediate(() => notesInFlight--);
    });
  }
  close() {
    channels.delete(this);
  }
};

const ACTIONS = [
  'send',
  'write',
  'write',
  'ask',
  'approve',
  'end',
  'fail',
  'stop',
  'regenerate',
  'edit',
  'switch',
  'reload',
];
const steps = fc.array(fc.record({ action: fc.constantFrom(...ACTIONS), tab: fc.nat(1), pick: fc.nat(9) }), {
  minLength: 10,
  maxLength: 40,
});

const stateOf = (tab) => tab.chat.getSnapshot();
const everything = ({ tree, live }) => [...tree.map(({ message }) => message), ...(live ? [live] : [])];
const summary = (tab) => {
  const { messages, live, isLoading } = stateOf(tab);
  const approvals = live?.parts.map(({ approval }) => approval?.status);
  const all = everything(stateOf(tab)).map(({ id, status, parts }) => `${id} ${status} ${textOf(parts)}`);
  return JSON.stringify([isLoading, messages.map(({ id }) => id), approvals, all.sort()]);
};

let runs = 0;

async function play(plan) {
  Object.assign(site, { store: memoryStore(), key: `key ${runs++}` });
  const first = openTab();
  await first.saved.loaded();
  await first.turn('start', 'ready');
  const tabs = [first, openTab()];
  const everyTab = [...tabs];
  const written = ['start', 'ready'];
  let asked = 1;
  const word = () => written[written.push(`w${written.length}`) - 1];
  const owner = () => tabs.find((tab) => stateOf(tab).run && !stateOf(tab).run.isElsewhere);
  const requests = () => everyTab.flatMap((tab) => tab.requests);
  const isSettled = () =>
    summary(tabs[0]) === summary(tabs[1]) && !stateOf(tabs[0]).run === !owner() && requests().length >= asked;
  const settle = async () => {
    owner()?.saved.flush();
    await sleep(0);
    await until(() => !notesInFlight && isSettled(), 'the tabs to agree');
  };

  await settle();
  for (const { action, tab: index, pick } of plan) {
    const tab = tabs[index];
    const { chat } = tab;
    const { messages, live } = stateOf(tab);
    const picked = messages[pick % messages.length];
    const emit = (...events) => events.forEach((event) => owner()?.emit(event));
    const open = live?.parts.find(({ approval }) => approval?.status === 'open')?.approval;
    const id = `a${written.length}.${live?.parts.length}`;

    if (action === 'send' && !live) asked += chat.send(word());
    if (action === 'regenerate') asked += chat.retry();
    if (action === 'edit' && !live) asked += chat.retry(picked.id, word());
    if (action === 'switch') chat.showVersion(versionsOf(stateOf(tab), picked).at(pick % 2 ? 0 : -1).id);
    if (action === 'write' && live) emit({ type: 'text', text: ` ${word()}` });
    if (action === 'ask') emit({ type: 'approval', callId: id, approval: { id, choices: ['approve'] } });
    if (action === 'approve' && open) for (const each of [tab, ...tabs]) each.chat.decide(open.id, { type: 'approve' });
    if (action === 'end') emit({ type: 'run-end' });
    if (action === 'fail') emit({ type: 'part', part: { type: 'error', code: 'network' } }, { type: 'run-end' });
    if (action === 'stop') await until(() => (chat.stop(), !owner()), 'the run to stop');
    if (action === 'reload') {
      // Half the time as a crash would, with the run still open.
      if (pick % 2) chat.disconnect();
      tab.saved.close();
      everyTab.push((tabs[index] = openTab()));
      await until(() => !stateOf(tabs[index]).isLoading && (!stateOf(tabs[index]).run || owner()), 'the read');
    }
    await settle();
  }

  owner()?.emit({ type: 'run-end' });
  await settle();
  const expected = summary(tabs[0]);
  closeTabs();
  const last = openTab();
  await last.saved.loaded();
  assert.equal(summary(last), expected);
  const kept = everything(stateOf(last)).flatMap(({ parts }) => textOf(parts).match(/\S+/g) ?? []);
  assert.deepEqual(kept.sort(), written.sort());
  assert.equal(requests().length, asked);
  const decisions = everyTab.flatMap((tab) => tab.decisions);
  assert.equal(new Set(decisions).size, decisions.length);
  closeTabs();
}

test('Whatever two tabs do with versions, approvals and reloads, they agree, and nothing is lost or sent twice', () =>
  fc.assert(fc.asyncProperty(steps, play), {
    seed: 12,
    numRuns: Number(process.env.PROPERTY_RUNS ?? 40),
    endOnFailure: true,
  }));
