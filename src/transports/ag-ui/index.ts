import { newId } from '../../core/state.js';
import type { Transport } from '../../core/transport.js';
import type { HttpOptions } from '../http/request.js';
import { resumable } from '../http/resumable.js';
import { AgUiDecoder } from './decoder.js';
import { toAgUiMessages } from './history.js';
import { loadTools, tools } from './load-tools.js';
import { replyWire, type Interrupt } from './wire.js';

/** AG-UI over HTTP and server-sent events. `body` can give `tools`, `context`, `state` and `forwardedProps`. */
export const agUiTransport = (options: HttpOptions): Transport => ({
  connect(link) {
    /** Kept here as well as in their reply, because Regenerate drops the reply while the server still waits. */
    let interrupts: readonly Interrupt[] | undefined;

    return resumable(link, options, () => {
      const { id: threadId, messages, live } = link.getSnapshot();
      interrupts ??= replyWire(live?.wire ? live : messages.findLast(({ wire }) => wire)).interrupts ?? [];
      const open = interrupts;
      const now = Date.now();
      return {
        protocol: 'ag-ui',
        async fields(history, extra) {
          const patches = history.flatMap((message) => replyWire(message).patches ?? []);
          const answer = open.length ? (await loadTools()).answer : undefined;
          const first = extra.state ?? {};
          return {
            // Servers from before 1.0 refuse an input without these.
            tools: [],
            context: [],
            forwardedProps: {},
            ...extra,
            threadId,
            runId: newId(),
            protocolVersion: '1.0',
            state: patches.length ? (await import('./state.js')).applyPatches(first, patches) : first,
            messages: toAgUiMessages(history),
            resume: answer && open.map((interrupt) => answer(interrupt, live, now)),
          };
        },
        decoder(run) {
          tools?.settle(run, link, now);
          return new AgUiDecoder(run, link, (raised) => (interrupts = raised));
        },
      };
    });
  },
});
