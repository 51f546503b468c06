// A conversation of 10,000 messages: opening it, and one more reply.
import { setTimeout as sleep } from 'node:timers/promises';
import { PEERS } from '../contestants.js';
import { Reply } from '../harness/reply.js';
import { atMost, best, cpuCell, figure, number, table } from '../harness/report.js';
import { history, replyText, wordsOf } from '../workloads.js';

const COUNT = 10_000;
const VERSIONS = 1000;
export const works = ['open', 'reply', 'versions'];

export async function run(bench) {
  const messages = history(bench.scaled(COUNT), bench.seed);
  const chosen = bench.chosen(works);
  if (chosen.includes('open')) {
    for (const who of ['wf-chat', ...PEERS]) {
      for (let round = 0; round < bench.rounds(who === 'wf-chat' ? 3 : 1); round++) {
        await bench.record({ work: 'open', who }, (stage) => open(stage, messages), { history: messages });
      }
    }
  }
  for (let round = 0; chosen.includes('reply') && round < bench.rounds(3); round++) {
    const answer = (isEmptied) => async (stage) => {
      await stage.open();
      await stage.shows(`Turn${messages.length - 1}`);
      if (isEmptied) await stage.page.probe('clear');
      await sleep(300);
      return stage.stream(new Reply(replyText('mixed4k', bench.seed), bench.pace));
    };
    await bench.record({ work: 'reply' }, answer(false), { history: messages });
    // A history loads the Markdown code before the reply, so the empty chat first shows a screenful of it too.
    await bench.record({ work: 'reply', kind: 'empty' }, answer(true), { history: messages.slice(-20) });
  }
  for (let round = 0; chosen.includes('versions') && round < bench.rounds(3); round++) {
    const answer = async (stage) => {
      await stage.open();
      await stage.shows(`Turn${messages.length - 1}`);
      await sleep(300);
      return stage.stream(new Reply(replyText('mixed4k', bench.seed), bench.pace));
    };
    await bench.record({ work: 'versions' }, answer, { history: withVersions(messages.slice(-20), VERSIONS) });
    await bench.record({ work: 'versions', kind: 'one' }, answer, { history: withVersions(messages.slice(-20), 1) });
  }
}

/** The same messages, with this many versions of the last. */
function withVersions(messages, count) {
  const { role, content: text } = messages.at(-1);
  const version = (_, index) => {
    const id = `version${index}`;
    return { id, role, status: 'done', parts: [{ type: 'text', id: `${id}.0`, text }] };
  };
  const [shown, ...others] = Array.from({ length: count }, version);
  return [...messages.slice(0, -1), { ...shown, otherVersions: others.map((message) => ({ message })) }];
}

async function open(stage, messages) {
  const result = await stage.measure(() => stage.mount().then(() => stage.shows(`Turn${messages.length - 1}`)));
  // A peer that is still at work has its memory so far counted, which can only harm us.
  if (result.over) await stage.page.send('Runtime.terminateExecution');
  const { heap, nodes } = await stage.page.memory();
  if (result.over) return { ...result, heap, nodes };
  await stage.verify(wordsOf(messages.at(-1).content));
  if (stage.who === 'wf-chat') await stage.scrollBackTo('Turn0?');
  return { ...result, heap, nodes };
}

export function report({ result, measured, scaled }) {
  const opened = (who) => result({ work: 'open', who });
  const rows = ['wf-chat', ...PEERS].filter(opened).map((who) => {
    const { longest, heap, nodes } = opened(who);
    return [who, cpuCell(opened(who)), ...[longest, heap, nodes].map(number)];
  });
  const share = (name) => figure(opened('wf-chat'), name) / best(PEERS.map(opened), name);
  const [loaded, empty] = [undefined, 'empty'].map((kind) => figure(result({ work: 'reply', kind })));
  const [many, one] = [undefined, 'one'].map((kind) => figure(result({ work: 'versions', kind })));
  const targets = {
    versions: [
      atMost(`mixed4k after ${number(VERSIONS)} versions (${number(many)} ms) against one`, many / one, 1.2, '×'),
    ],
    open: [
      atMost('opening: CPU against the best peer', share('cpu'), 1 / 20, '×'),
      atMost('opening: memory against the best peer', share('heap'), 1 / 10, '×'),
    ],
    reply: [atMost(`mixed4k with them loaded (${number(loaded)} ms) against an empty chat`, loaded / empty, 1.3, '×')],
  };
  return {
    text: [
      `Opening ${number(scaled(COUNT))} messages. Memory is the JavaScript and DOM heaps after a collection.`,
      table(['', 'CPU ms', 'longest task', 'memory MB', 'DOM nodes'], rows),
    ],
    targets: measured(works).flatMap((work) => targets[work]),
  };
}
