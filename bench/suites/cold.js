// A first visit on a slow network: from the page's load to an approval.
import { setTimeout as sleep } from 'node:timers/promises';
import { approvalRun, QUESTION } from '../agent-workloads.js';
import { AGENT_PEER } from '../contestants.js';
import { buildAdapter, inlineScript } from '../harness/prepare.js';
import { atMost, figure, number, table } from '../harness/report.js';
import { Script } from '../harness/script.js';
import { box, until, withPage } from '../harness/stage.js';

/** 400 ms a round trip, and 400 kbit/s in bytes a second. */
const SLOW_NETWORK = { offline: false, latency: 400, downloadThroughput: 50_000, uploadThroughput: 50_000 };
/** How long the visitor looks at the page before they focus the text box. */
const LOOK_MS = 1000;
/** Scripts that are still on their way after the approval get this long to be counted. */
const LATE_SCRIPTS_MS = 2000;

const TYPING_MS = { focus: 0, typing: 2000 };
export const works = Object.keys(TYPING_MS);

/** Each page needs one script to begin. */
const PAGES = {
  'wf-chat': `<script type="module" src="/widget/wf-chat.js"></script>
    ${box({ content: '<wf-chat endpoint="/stream" protocol="ai-sdk" style="width:100%;height:100%"></wf-chat>' })}`,
  [AGENT_PEER]: `${box()}<script type="module">
    import { mount } from '/dist/${AGENT_PEER}.js';
    mount(document.getElementById('box'), { endpoint: '/stream' });
  </script>`,
};
const CONTESTANTS = Object.keys(PAGES);

export async function run(bench) {
  for (const work of bench.chosen(works)) {
    for (let round = 0; round < bench.rounds(3); round++) {
      for (const who of CONTESTANTS) {
        await bench.note({ work, who }, async () => {
          await buildAdapter(who);
          const setup = { widget: bench.widget, body: PAGES[who], gzip: true };
          return withPage(setup, (server, page) => visit(server, page, TYPING_MS[work]));
        });
      }
    }
  }
}

async function visit(server, page, typingMs) {
  const reaches = (...moments) =>
    until(() => page.evaluate(`stopwatch.has(...${JSON.stringify(moments)})`), moments.join(', '));
  server.reply = new Script(approvalRun());
  const approvalSent = server.reply.sent('tool-approval-request');

  await page.send('Network.enable');
  await page.send('Network.emulateNetworkConditions', SLOW_NETWORK);
  await page.send('Page.enable');
  await page.send('Page.addScriptToEvaluateOnNewDocument', { source: await inlineScript('page/stopwatch.js') });
  await page.send('Page.navigate', { url: server.url });
  await reaches('textBox');
  await sleep(LOOK_MS);
  await page.evaluate('stopwatch.focus()');
  await page.type(QUESTION, typingMs);
  await page.pressEnter();
  await reaches('ownMessage', 'firstWord', 'approval');
  await sleep(LATE_SCRIPTS_MS);

  const { moments, fetches, problems } = await page.evaluate('stopwatch.read()');
  if (problems.length) throw new Error(`The page threw: ${problems[0]}`);
  return figuresOf({ ...moments, approvalSent: await approvalSent }, fetches);
}

function figuresOf(at, fetches) {
  const request = fetches.find(({ path }) => path === '/stream');
  const files = fetches.filter((file) => file !== request);
  const scripts = files.filter(({ path }) => path.endsWith('.js'));
  const kB = (some) => some.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
  const roundTripsSince = (time) => longestChain(scripts.filter(({ end }) => end > time && end <= request.start));
  return {
    textBox: at.textBox - at.load,
    textBoxKB: kB(files.filter(({ end }) => end <= at.textBox)),
    ownMessage: at.ownMessage - at.send,
    request: request.start - at.send,
    tripsFromFocus: roundTripsSince(at.focus),
    tripsFromSend: roundTripsSince(at.send),
    firstWord: at.firstWord - at.send,
    loadToFirstWord: at.firstWord - at.load,
    approval: at.approval - at.approvalSent,
    totalKB: kB(files),
    scripts: scripts.length,
  };
}

/** The most fetches of which each began only after the one before had ended. Those that overlap share a round trip. */
function longestChain(fetches) {
  let length = 0;
  let lastEnd = -Infinity;
  for (const { start, end } of fetches.toSorted((a, b) => a.end - b.end)) {
    if (start < lastEnd) continue;
    length++;
    lastEnd = end;
  }
  return length;
}

const LABELS = {
  textBox: 'page load to the text box, ms',
  textBoxKB: 'fetched by then, kB',
  ownMessage: "Send to the visitor's own message, ms",
  request: 'Send to the request, ms',
  tripsFromFocus: 'round trips of code from focus to the request',
  tripsFromSend: 'round trips of code from Send to the request',
  firstWord: 'Send to the first formatted word, ms',
  loadToFirstWord: 'page load to the first formatted word, ms',
  approval: "an approval's event to its button, ms",
  totalKB: 'fetched in all, kB',
  scripts: 'scripts',
};

export function report({ result, measured }) {
  const columns = measured(works).flatMap((work) => CONTESTANTS.map((who) => ({ work, who })));
  const rows = Object.entries(LABELS).map(([name, label]) => [
    label,
    ...columns.map((column) => number(result(column)?.[name])),
  ]);
  const targets = measured(works).flatMap((work) => {
    const ours = (name) => figure(result({ work }), name);
    const share = ours('loadToFirstWord') / figure(result({ work, who: AGENT_PEER }), 'loadToFirstWord');
    return [
      atMost(`${work}: Send to the visitor's own message`, ours('ownMessage'), 100, 'ms'),
      atMost(`${work}: an approval's event to its button`, ours('approval'), 150, 'ms'),
      atMost(`${work}: page load to the first formatted word, against ${AGENT_PEER}`, share, 1 / 2, '×'),
      atMost(`${work}: code that the request waits for`, ours('tripsFromSend'), 1, 'round trips'),
    ];
  });
  return {
    text: [
      'A first visit at 400 ms and 400 kbit/s, gzipped. The visitor sends on focus, or after 2 s of typing.',
      table(['', ...columns.map(({ work, who }) => `${work}: ${who}`)], rows),
    ],
    targets,
  };
}
