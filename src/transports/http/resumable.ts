import type { ChatEvent } from '../../core/events.js';
import type { Message } from '../../core/model.js';
import { isOpen } from '../../core/select.js';
import type { Connection, Link } from '../../core/transport.js';
import { liveTools, updateOf } from './live-calls.js';
import type { HttpOptions } from './request.js';
import { Runner, type RunPlan } from './runner.js';

/**
 * A connection for protocols where an approval outlives its run. Decisions wait in the conversation until the run is
 * over and none is missing, and then the next run carries them all. `plan` gets the message that started the run, or
 * nothing if decisions did.
 */
export function resumable(link: Link, options: HttpOptions, plan: (message?: Message) => RunPlan): Connection {
  /** Decisions that no request has carried yet. */
  const unsent = new Set<string>();
  /** The decision that started this run, until the server has taken it. */
  let delivering: { id: string; error?: string; settle(): void } | undefined;
  let running: Promise<void> | undefined;

  function emit(event: ChatEvent): void {
    if (delivering && event.type === 'part' && event.part.type === 'error') {
      delivering.error = event.part.message;
    } else if (event.type !== 'run-end') {
      link.emit(event);
    } else if (delivering && !event.outcome) {
      const { id, error } = delivering;
      delivering = undefined;
      link.emit({ type: 'approval-update', id, changes: { status: 'open', decision: undefined, error } });
      link.emit({ type: 'run-end', outcome: 'waiting' });
    } else {
      delivering = undefined;
      if (event.outcome !== 'waiting') skipUnsent();
      link.emit(event);
    }
  }

  function skipUnsent(): void {
    for (const tool of liveTools(link).filter(isOpen)) {
      const { id = '', decision } = tool.approval ?? {};
      if (unsent.has(id) && decision?.type !== 'reject') link.emit({ ...updateOf(link, tool), state: 'skipped' });
    }
  }

  const runner = new Runner({ ...link, emit }, options);

  function start(message?: Message): Promise<void> {
    const run = plan(message);
    unsent.clear();
    running = runner.start({
      ...run,
      decoder(stream) {
        delivering?.settle();
        delivering = undefined;
        for (const tool of liveTools(link).filter(isOpen)) {
          const { id = '', status, decision } = tool.approval ?? {};
          if (status === 'sending') stream.emit({ type: 'approval-update', id, changes: { status: 'decided' } });
          if (decision?.type === 'reject') stream.emit({ ...updateOf(link, tool), state: 'rejected' });
        }
        return run.decoder(stream);
      },
    });
    return running;
  }

  return {
    send: start,
    stop: () => runner.stop(),
    async decide(id) {
      const reply = link.getSnapshot().live?.id;
      unsent.add(id);
      await running;
      const { live } = link.getSnapshot();
      if (link.signal.aborted || live?.status !== 'waiting' || live.id !== reply) return;
      if (liveTools(link).some(({ approval }) => approval?.status === 'open')) return;
      await new Promise<void>((settle) => {
        delivering = { id, settle };
        link.emit({ type: 'run-start' });
        start().then(settle);
      });
    },
  };
}
