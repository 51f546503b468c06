import { ChatError } from '../../core/chat-error.js';
import { jsonOf, paced } from './play.js';
import type { RecordedRun, RunFile } from './run-file.js';

export const ENDPOINT = 'replay:/chat';

/** A `fetch` that answers each POST with the file's next run, and reaches no network. */
export function recordedFetch({ protocol, runs }: RunFile, speed: number): typeof fetch {
  let next = 0;
  /** `wf` approvals that the visitor has yet to answer. The stream waits on them, as the server's did. */
  const unanswered = new Set<unknown>();
  let wake = (): void => {};

  async function* frames({ events, ending }: RecordedRun): AsyncGenerator<string> {
    for await (const event of paced(events, speed)) {
      const { name } = event;
      const json = jsonOf(event);
      if (name === 'wf:approval_request') unanswered.add(`${/^\s*{/.test(json) && JSON.parse(json).id}`);
      while (unanswered.size && name === 'wf:tool_result') await new Promise<void>((resolve) => (wake = resolve));
      yield `event: ${protocol === 'wf' ? name : 'message'}\ndata: ${json.replace(/[\r\n]/g, ' ')}\n\n`;
    }
    // A run that the visitor stopped stays open until it is stopped again.
    if (ending === 'stopped') await new Promise(() => {});
    if (ending !== 'cutOff') yield 'data: [DONE]\n\n';
  }

  return async (url, init) => {
    if (url !== ENDPOINT) {
      unanswered.delete(JSON.parse(init!.body as string).id);
      wake();
      return new Response();
    }
    unanswered.clear();
    const run = runs[next++];
    if (!run) throw new ChatError('refused', 'The recording has no more runs. Start a new chat to play it again.');
    const { events, ending = 'cutOff' } = run;
    if (!events.length && ending !== 'cutOff' && ending !== 'stopped') throw new ChatError(ending, 'As recorded.');
    const source = frames(run);
    const body = new ReadableStream<string>({
      async pull(stream) {
        const { done, value } = await source.next();
        if (done) stream.close();
        else stream.enqueue(value);
      },
    }).pipeThrough(new TextEncoderStream(), { signal: init?.signal ?? undefined });
    return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  };
}
