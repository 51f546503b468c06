// Thousands of runs and hundreds of mounts in one page, which must leave nothing behind.
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { atMost, figure, number, table } from '../harness/report.js';
import { json, startEvents } from '../harness/server.js';
import { frame, wfEvent, WIRES } from '../harness/wires.js';
import { END } from '../workloads.js';

const COUNTS = { runs: 2000, mounts: 500 };
const WARM_UP = 100;
const BATCH = 100;
const UNITS = { heap: 'MB', nodes: '', listeners: '', sockets: '' };
export const works = Object.keys(COUNTS);

/** An agent that asks before it uses its tool, in both protocols. Nothing in a run is the same as in the last. */
function carefulAgent() {
  let count = 0;
  const waiting = new Map();
  const call = () => ({ id: `call-${++count}`, name: 'write', args: { path: `notes/${count}.md`, lines: [count] } });
  const ending = (wire) => {
    const text = `Saved **note ${count}**:\n\n\`\`\`js\nconst note = ${count};\n\`\`\`\n\n${END}.`;
    return [wire.token(text), ...wire.end(text)];
  };
  const routes = {
    '/stream'(request, response) {
      const { id, name, args } = call();
      request.resume();
      waiting.set(id, response);
      response.on('close', () => waiting.delete(id));
      const approval = { id, toolCallId: id, name, args, expiresAt: Date.now() + 120_000 };
      const events = [wfEvent('tool_call', { id, name, args }), wfEvent('approval_request', approval)];
      startEvents(response).write([...WIRES.wf.start(), ...events].join(''));
    },
    async '/approve'(request, response) {
      const { id, decision } = JSON.parse(await readText(request));
      json(() => ({ ok: true }))(request, response);
      const outcome = decision === 'rejected' ? { ok: false, error: 'Rejected.' } : { ok: true, output: { saved: id } };
      // A chat that is removed rejects its approval, and has closed the stream by then.
      waiting.get(id)?.end([wfEvent('tool_result', { id, ...outcome }), ...ending(WIRES.wf)].join(''));
    },
  };
  function onFrame(socket, { type }) {
    const send = (frames) => frames.forEach((frame) => socket.send(frame));
    if (type === 'chat') {
      const { id, name, args } = call();
      const asking = frame('permission', { toolName: name, input: args });
      send([...WIRES.channel.start(), frame('tool_use', { id, name, inputSummary: `path=${args.path}` }), asking]);
    } else if (type === 'permission') {
      const result = frame('tool_result', { id: `call-${count}`, content: 'Saved.', isError: false });
      send([result, ...WIRES.channel.start(), ...ending(WIRES.channel)]);
    }
  }
  return { routes, onFrame, openStreams: () => waiting.size, runs: () => count };
}

export async function run(bench) {
  for (const work of bench.chosen(works)) {
    const agent = carefulAgent();
    await bench.record({ work }, (stage) => soak(stage, agent, work, bench.scaled(COUNTS[work])), agent);
  }
}

async function soak(stage, agent, work, count) {
  const { page, server } = stage;
  async function repeat(times) {
    for (let left = times; left > 0; left -= BATCH) {
      await page.probe(`soak.${work}`, Math.min(left, BATCH));
    }
    if (work === 'runs') await stage.shows(END).then(() => page.probe('clear'));
    // The announcer keeps each line for three seconds.
    await sleep(4000);
    return { ...(await page.memory()), sockets: server.sockets.size + agent.openStreams() };
  }
  if (work === 'runs') await stage.open();
  const before = await repeat(WARM_UP);
  const after = await repeat(count);
  if (agent.runs() !== WARM_UP + count) throw new Error(`The server saw ${agent.runs()} runs.`);
  await stage.verify([]);
  return Object.fromEntries(
    Object.keys(UNITS).flatMap((name) => [
      [`${name} before`, before[name]],
      [`${name} after`, after[name]],
    ]),
  );
}

export function report({ result, measured, scaled }) {
  const at = (work, name, moment) => figure(result({ work }), `${name} ${moment}`);
  const title = (work) => `${number(scaled(COUNTS[work]))} ${work}`;
  const rows = measured(works).map((work) => [
    title(work),
    ...Object.keys(UNITS).map((name) => `${number(at(work, name, 'before'))} → ${number(at(work, name, 'after'))}`),
  ]);
  return {
    text: [
      `Every run has a tool and an approval, and every mount a run. The start is taken after ${WARM_UP} of the same, which` +
        ' load and compile the lazy code. Both ends follow `clear()` or removal, and a collection. Each target is 10 % over the start.',
      table(['', 'heap MB', 'nodes', 'listeners', 'open sockets and streams'], rows),
    ],
    targets: measured(works).flatMap((work) =>
      Object.entries(UNITS).map(([name, unit]) =>
        atMost(`${title(work)}: ${name}`, at(work, name, 'after'), at(work, name, 'before') * 1.1, unit),
      ),
    ),
  };
}
