import { newId } from '../../core/state.js';
import type { Transport } from '../../core/transport.js';
import type { Fields } from '../fields.js';
import type { HttpOptions } from '../http/request.js';
import { hasFinishedReply } from '../http/server-id.js';
import { continuingTransport } from '../http/transport.js';
import { AgUiDecoder } from './decoder.js';
import { toAgUiMessages } from './history.js';
import { openInterrupts, resumeEntry } from './interrupts.js';
import { applyPatches } from './state.js';
import { replyWire } from './wire.js';

/** AG-UI over HTTP and server-sent events. `body` can give `tools`, `context`, `state` and `forwardedProps`. */
export const agUiTransport = (options: HttpOptions): Transport =>
  continuingTransport(options, (link) => ({
    name: 'ag-ui',
    fields(history, extra) {
      const snapshot = link.getSnapshot();
      const answers = openInterrupts(snapshot).map((interrupt) => resumeEntry(interrupt, snapshot.live));
      const patches = history.flatMap((message) => replyWire(message).patches ?? []);
      return {
        // Servers from before 1.0 refuse an input without these.
        tools: [],
        context: [],
        forwardedProps: {},
        ...extra,
        threadId: snapshot.id,
        runId: newId(),
        protocolVersion: '1.0',
        state: applyPatches(extra.state ?? {}, patches),
        messages: toAgUiMessages(history),
        resume: answers.length ? answers : undefined,
      };
    },
    decoder: (run) => new AgUiDecoder(run, link),
    isRepeat({ data }) {
      const { runId }: Fields = Object(data);
      const { live } = link.getSnapshot();
      // If a page left while it was sending the answers, the server's latest run may still be the one that asked.
      const isAskingRun = !!runId && runId === live?.serverId && !!replyWire(live).interrupts?.length;
      return isAskingRun || hasFinishedReply(link, runId);
    },
  }));
