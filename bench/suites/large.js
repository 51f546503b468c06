// Large things from a channel server, none of which may block the page.
import { Reply } from '../harness/reply.js';
import { atMost, cpuCell, figure, number, table } from '../harness/report.js';
import { json } from '../harness/server.js';
import { until } from '../harness/stage.js';
import { frame } from '../harness/wires.js';
import { END, history, times, wordsOf, writer } from '../workloads.js';

const LAST = 'Lastline';
const CARD = 'button.head[aria-expanded=false]';
const SHOW_MORE = '.more button[aria-expanded=false]';

/** A reply in which one tool gives `content`, and any more frames follow. */
function toolReply(content, ...more) {
  const use = frame('tool_use', { id: 'call', name: 'edit', inputSummary: 'path=src/big.js' });
  const before = [use, frame('tool_result', { id: 'call', content, isError: false }), ...more, frame('turn_start')];
  return new Reply(`${END}.`, '100/4', { before });
}

/** Two lines in every six change, so that nothing folds away. */
function diff({ seed, scaled }) {
  const { line } = writer(seed);
  const at = { oldLine: 0, newLine: 0 };
  const diffLines = [];
  for (let index = 0; index < scaled(5000); index++) {
    const kind = ['del', 'add'][index % 6] ?? 'context';
    diffLines.push({
      kind,
      text: kind === 'add' ? diffLines.at(-1).text.replace('const', 'let') : line(index),
      oldLine: kind === 'add' ? undefined : ++at.oldLine,
      newLine: kind === 'del' ? undefined : ++at.newLine,
    });
  }
  diffLines.push({ kind: 'add', text: LAST, newLine: ++at.newLine });
  const reply = toolReply('Saved.', frame('diff', { id: 'call', filePath: 'src/big.js', diffLines }));
  return {
    act: (stage) => stage.ask(reply).then(() => stage.shows(LAST)),
    words: diffLines.flatMap(({ text }) => wordsOf(text)),
  };
}

/** The result arrives, its card is opened, and Show more is pressed. */
async function openResult(stage, content) {
  await stage.ask(toolReply(content));
  await stage.click(CARD);
  await stage.click(SHOW_MORE);
}

function textResult({ seed, scaled }) {
  const { words } = writer(seed);
  const text = [...times(scaled(12_500), () => words(20).slice(0, 79)), LAST].join('\n');
  return { act: (stage) => openResult(stage, text).then(() => stage.shows(LAST)), words: wordsOf(text) };
}

/** Fifty items show at first, and Show more must add at least as many. */
function jsonResult({ seed, scaled }) {
  const { words } = writer(seed);
  const items = times(Math.max(100, scaled(10_000)), (id) => ({
    id,
    name: `Item${id}.`,
    text: words(12).slice(0, 60),
  }));
  return {
    async act(stage) {
      await openResult(stage, JSON.stringify(items));
      await until(() => stage.page.probe('holds', 'Item99.'), 'more items');
      await stage.page.probe('painted');
    },
    words: times(100, (id) => `Item${id}.`),
  };
}

/** As real servers do, it stores every delta and answers with the last `limit`. The visitor scrolls back to the start. */
function events({ seed, scaled }) {
  const stored = [{ type: 'session_start' }];
  const messages = [];
  for (const { role, content } of history(scaled(50_000), seed)) {
    if (stored.length >= scaled(50_000) && role === 'user') break;
    messages.push(content);
    if (role === 'user') stored.push({ type: 'user_input', content });
    else stored.push(...content.match(/[^]{1,4}/g).map((content) => ({ type: 'text', content })), { type: 'stop' });
  }
  const stamped = stored.map((event, index) => ({ ...event, timestamp: new Date(index * 1000) }));
  return {
    routes: { '/api/sessions/:id/events': json(({ searchParams }) => stamped.slice(-searchParams.get('limit'))) },
    isMountMeasured: true,
    async act(stage) {
      await stage.shows(`Turn${messages.length - 1}.`);
      await stage.scrollBackTo('Turn0?');
      const count = await stage.page.probe('saved.countMessages');
      if (count !== messages.length) throw new Error(`${count} of ${messages.length} messages were loaded.`);
    },
    words: wordsOf(messages[0]),
  };
}

/** The visitor searches, a key at a time, for the oldest session. */
function sessions({ seed, scaled }) {
  const { words } = writer(seed);
  const count = scaled(2000);
  const titles = times(count, (index) => `Topic${index}x ${words(4)}`);
  const list = times(count, (index) => {
    const time = new Date(Date.now() - index * 3_600_000);
    return { id: `session-${index}`, createdAt: time, updatedAt: time, type: 'normal' };
  });
  const firstMessage = ({ pathname }) => {
    const content = titles[/session-(\d+)/.exec(pathname)?.[1]];
    return content ? [{ type: 'session_start' }, { type: 'user_input', content }] : [];
  };
  const wanted = `Topic${count - 1}x`;
  return {
    who: 'wf-console',
    width: 1100,
    routes: { '/api/sessions': json(() => list), '/api/sessions/:id/events': json(firstMessage) },
    isMountMeasured: true,
    async act(stage) {
      const { page } = stage;
      await until(() => page.probe('holds', 'Topic0x'), 'the list');
      await page.probe('focus', '[part~=conversation-search]');
      for (const text of wanted) await page.send('Input.insertText', { text }).then(() => page.probe('painted'));
      const isAlone = async () => (await page.probe('count', '[part~=conversation]')) === 1;
      await until(async () => (await page.probe('holds', wanted)) && isAlone(), 'the search');
    },
    words: wordsOf(titles.at(-1)),
  };
}

const CASES = {
  diff5000: diff,
  text1m: textResult,
  json1m: jsonResult,
  events50000: events,
  sessions2000: sessions,
};
export const works = Object.keys(CASES);

export async function run(bench) {
  for (const work of bench.chosen(works)) {
    const { who, act, words, isMountMeasured, ...setup } = CASES[work](bench);
    const measure = async (stage) => {
      if (!isMountMeasured) await stage.open();
      const result = await stage.measure(async () => {
        if (isMountMeasured) await stage.mount();
        await act(stage);
      });
      if (!result.over) await stage.verify(words);
      return result;
    };
    for (let round = 0; round < bench.rounds(1); round++) {
      await bench.record({ work, who }, measure, { protocol: 'channel', ...setup });
    }
  }
}

export function report({ result, measured }) {
  const of = (work) => result({ work }) ?? result({ work, who: 'wf-console' });
  const rows = measured(works).map((work) => [work, cpuCell(of(work)), number(of(work).wall)]);
  return {
    text: [
      'A diff is drawn to its last line. A 1 MB tool result is opened, and Show more pressed. Stored events are scrolled' +
        " back to the first. The console's sessions are listed, and searched for the oldest.",
      table(['', 'CPU ms', 'ms until done'], rows),
    ],
    targets: measured(works).map((work) => atMost(`${work}: longest task`, figure(of(work), 'longest'), 50, 'ms')),
  };
}
