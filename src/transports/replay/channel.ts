import type { Connection, Link } from '../../core/transport.js';
import { isReadable } from '../channel/frames.js';
import { Runs } from '../channel/runs.js';
import { liveTools } from '../http/live-calls.js';
import { parseJsonOrText } from '../json.js';
import { Wakeup } from '../timers.js';
import { jsonOf, paced, runToPlay } from './play.js';
import type { RunFile } from './run-file.js';

/** Feeds recorded frames to the channel's reader of runs. There is no socket, and so no session. */
export function replayChannel(link: Link, file: RunFile, speed: number): Connection {
  let nextRun = 0;
  let playing: Runs | undefined;
  const decided = new Wakeup();
  const isAsking = (): boolean => liveTools(link).some(({ approval }) => approval?.status === 'open');

  return {
    async send() {
      const { events } = runToPlay(file.runs[nextRun++]);
      const runs = new Runs(link, () => decided.notify());
      playing = runs;
      runs.send({});
      for await (const event of paced(events, speed)) {
        while (event.name === 'tool_result' && isAsking()) await decided.wait();
        if (playing !== runs || link.signal.aborted) return;
        const json = jsonOf(event);
        const data = parseJsonOrText(json);
        link.expose(event.name, data, event.exact);
        if (isReadable(Object(data))) runs.read(Object(data), json);
        else runs.skip();
      }
      if (playing === runs) runs.cutOff();
    },
    decide: (id, decision) => playing?.decide(id, decision),
    stop() {
      playing = undefined;
      link.emit({ type: 'run-end', outcome: 'stopped' });
    },
  };
}
