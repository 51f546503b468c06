import type { Connection, Link, Transport } from '../../core/transport.js';
import { agUiTransport } from '../ag-ui/index.js';
import { aiSdkTransport } from '../ai-sdk/index.js';
import { asText } from '../fields.js';
import type { HttpOptions } from '../http/request.js';
import { parseJsonOrText } from '../json.js';
import { openAiTransport } from '../openai/index.js';
import { Wakeup } from '../timers.js';
import { wfTransport } from '../wf/index.js';
import { jsonOf, paced, runToPlay } from './play.js';
import type { RecordedRun, RunFile } from './run-file.js';

const ENDPOINT = 'replay:/chat';

const TRANSPORTS: Record<string, (options: HttpOptions) => Transport> = {
  wf: wfTransport,
  'ag-ui': agUiTransport,
  'ai-sdk': aiSdkTransport,
  openai: openAiTransport,
};

/** Connects the protocol's own transport to the recording. */
export function replayHttp(link: Link, file: RunFile, speed: number): Connection | Promise<Connection> {
  const createTransport = TRANSPORTS[file.protocol]!;
  return createTransport({ endpoint: ENDPOINT, fetch: recordedFetch(file, speed) }).connect(link);
}

/** A `fetch` that answers each POST with the file's next run, and reaches no network. */
function recordedFetch({ protocol, runs }: RunFile, speed: number): typeof fetch {
  let nextRun = 0;
  /** `wf` approvals that the visitor has yet to answer. The stream waits on them, as the server's did. */
  const unanswered = new Set<unknown>();
  const decided = new Wakeup();

  async function* frames({ events, ending }: RecordedRun): AsyncGenerator<string> {
    for await (const event of paced(events, speed)) {
      const { name } = event;
      const json = jsonOf(event);
      if (name === 'wf:approval_request') unanswered.add(`${asText(Object(parseJsonOrText(json)).id)}`);
      while (unanswered.size && name === 'wf:tool_result') await decided.wait();
      yield `event: ${protocol === 'wf' ? name : 'message'}\ndata: ${json.replace(/[\r\n]/g, ' ')}\n\n`;
    }
    // A run that the visitor stopped stays open until it is stopped again.
    if (ending === 'stopped') await new Promise(() => {});
    if (ending !== 'cutOff') yield 'data: [DONE]\n\n';
  }

  return async (url, init) => {
    const isDecision = url !== ENDPOINT;
    if (isDecision) {
      unanswered.delete(JSON.parse(init!.body as string).id);
      decided.notify();
      return new Response();
    }
    unanswered.clear();
    const source = frames(runToPlay(runs[nextRun++]));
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
