import { ChatError } from '../../core/chat-error.js';
import type { ChatEvent } from '../../core/events.js';
import type { Decision } from '../../core/model.js';
import { toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import type { Connection, Link, Transport } from '../../core/transport.js';
import { parseUrl } from '../../platform/url.js';
import { toChatMessages, type HistoryOptions } from '../http/chat-history.js';
import type { Protocol } from '../http/protocol.js';
import { RawJson } from '../http/raw-json.js';
import { bodyOf, isHtml, lastingPost, request, redactUrl, type HttpOptions } from '../http/request.js';
import { Runner } from '../http/runner.js';
import { hasFinishedReply } from '../http/server-id.js';
import { httpTransport } from '../http/transport.js';
import { WfDecoder } from './decoder.js';

export interface WfOptions extends HttpOptions, HistoryOptions {
  /** Where decisions go. Default: `approve` beside the endpoint. */
  readonly approveEndpoint?: string;
}

const WIRE_DECISIONS = { approve: 'approved', always: 'approved', reject: 'rejected', edit: 'modified' };

/** The `wf:` protocol: one POST a run, answered with server-sent events. */
export const wfTransport = (options: WfOptions): Transport => httpTransport(options, (link) => connect(link, options));

function connect(link: Link, options: WfOptions): Connection {
  const runner = new Runner({ ...link, emit }, options, wfProtocol(link, options));
  /** The state just before the latest run was cut off, if it was. */
  let atCutOff: ChatState | undefined;

  function emit(event: ChatEvent): void {
    const isCutOff = event.type === 'part' && event.part.type === 'error' && event.part.code === 'cutOff';
    if (event.type !== 'run-end') atCutOff = isCutOff ? link.getSnapshot() : undefined;
    link.emit(event);
  }

  /** A browser that leaves a page may break the stream first, and the run has then ended before the link aborts. */
  function onPageHide(): void {
    if (atCutOff && !runner.keepsRun) rejectOpenApprovals(atCutOff);
    atCutOff = undefined;
  }

  /** The server's run outlives the connection, and would wait on these until they expire. */
  function rejectOpenApprovals({ live, run } = link.getSnapshot()): void {
    if (run?.isElsewhere) return;
    for (const { approval } of toolsOf(live?.parts)) {
      if (approval?.status === 'open') postDecision(options, approval.id, { type: 'reject' }).catch(console.error);
    }
  }

  // Node has no such event.
  globalThis.addEventListener?.('pagehide', onPageHide);
  link.signal.addEventListener('abort', () => {
    if (!runner.keepsRun) rejectOpenApprovals();
    // Later, since the link may abort during that very event.
    setTimeout(() => globalThis.removeEventListener?.('pagehide', onPageHide));
  });

  return {
    get resumes() {
      return runner.keepsRun;
    },
    send: () => runner.start(),
    resume: () => runner.resume(),
    decide: (id, decision) => postDecision(options, id, decision),
    stop() {
      rejectOpenApprovals();
      runner.stop();
    },
  };
}

const wfProtocol = (link: Link, options: WfOptions): Protocol => ({
  name: 'wf',
  headers: (): Record<string, string> =>
    isOwnOrigin(options.endpoint) ? { 'x-trace-id': link.getSnapshot().live!.id } : {},
  fields: (messages) => ({
    ...(options.resume && { id: link.getSnapshot().id }),
    messages: toChatMessages(messages, options),
  }),
  decoder: (run) => new WfDecoder(run, link),
  isRepeat: ({ name, data }) => name === 'wf:message_start' && hasFinishedReply(link, Object(data).id),
});

/** Real servers' CORS refuses the trace header. */
function isOwnOrigin(url: string): boolean {
  const page = globalThis.location as Location | undefined;
  return !!page && parseUrl(url, page.href)?.origin === page.origin;
}

/** Replaces the last segment of the endpoint's path with `approve`. */
function defaultApproveUrl(endpoint: string): string {
  const path = redactUrl(endpoint).replace(/\/$/, '');
  const isBareOrigin = /\/\/[^/]*$/.test(path);
  return isBareOrigin ? `${path}/approve` : path.replace(/[^/]*$/, 'approve');
}

async function postDecision(options: WfOptions, id: string, decision: Decision): Promise<void> {
  const modifiedArgs = decision.type === 'edit' ? new RawJson(decision.argsText) : undefined;
  const fields = { id, decision: WIRE_DECISIONS[decision.type], modifiedArgs, note: decision.note || undefined };
  const url = options.approveEndpoint || defaultApproveUrl(options.endpoint);
  const response = await request(options, url, lastingPost(await bodyOf(options, () => fields)));
  if (isHtml(response))
    throw new ChatError('setup', `${redactUrl(url)} answered with an HTML page. Set approve-endpoint.`);
  const answer = await response.json().catch(() => undefined);
  if (answer?.ok === false) throw new ChatError('refused', 'The server refused it. The request may have expired.');
}
