import { newId } from '../../core/state.js';
import type { Transport } from '../../core/transport.js';
import type { HttpOptions } from '../http/request.js';
import { resumable } from '../http/resumable.js';
import { AgUiDecoder } from './decoder.js';
import { toAgUiMessages } from './history.js';
import { closeAnswered, resumeEntry } from './interrupts.js';
import { applyPatches } from './state.js';
import { replyWire, type Interrupt } from './wire.js';

/** AG-UI over HTTP and server-sent events. `body` can give `tools`, `context`, `state` and `forwardedProps`. */
export const agUiTransport = (options: HttpOptions): Transport => ({
  connect(link) {
    /** Kept here as well as in their reply, because Regenerate drops the reply while the server still waits. */
    let interrupts: readonly Interrupt[] | undefined;

    return resumable(link, options, () => {
      const { id: threadId, messages, live } = link.getSnapshot();
      const latestReply = live?.wire ? live : messages.findLast(({ wire }) => wire);
      interrupts ??= replyWire(latestReply).interrupts ?? [];
      const open = interrupts;
      const now = Date.now();
      return {
        protocol: 'ag-ui',
        fields(history, extra) {
          const patches = history.flatMap((message) => replyWire(message).patches ?? []);
          return {
            // Servers from before 1.0 refuse an input without these.
            tools: [],
            context: [],
            forwardedProps: {},
            ...extra,
            threadId,
            runId: newId(),
            protocolVersion: '1.0',
            state: applyPatches(extra.state ?? {}, patches),
            messages: toAgUiMessages(history),
            resume: open.length ? open.map((interrupt) => resumeEntry(interrupt, live, now)) : undefined,
          };
        },
        decoder(run) {
          closeAnswered(run, link, now);
          return new AgUiDecoder(run, link, (raised) => {
            interrupts = raised;
          });
        },
      };
    });
  },
});
