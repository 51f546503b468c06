import { ChatError } from '../../core/chat-error.js';
import type { Decision } from '../../core/model.js';
import { toolsOf } from '../../core/select.js';
import type { Transport } from '../../core/transport.js';
import { parseUrl } from '../../platform/url.js';
import { toChatMessages, type HistoryOptions } from '../http/chat-history.js';
import { RawJson } from '../http/raw-json.js';
import { bodyOf, isHtml, request, redactUrl, type HttpOptions } from '../http/request.js';
import { Runner } from '../http/runner.js';
import { WfDecoder } from './decoder.js';

export interface WfOptions extends HttpOptions, HistoryOptions {
  /** Where decisions go. Default: `approve` beside the endpoint. */
  readonly approveEndpoint?: string;
}

const WIRE_DECISIONS = { approve: 'approved', always: 'approved', reject: 'rejected', edit: 'modified' };

/** The `wf:` protocol: one POST a run, answered with server-sent events. */
export const wfTransport = (options: WfOptions): Transport => ({
  connect(link) {
    const runner = new Runner(link, options);
    const sent = new Map<string, string>();

    async function decide(id: string, decision: Decision): Promise<void> {
      const wireDecision = WIRE_DECISIONS[decision.type];
      // The result can come down the stream before this request is answered.
      sent.set(id, wireDecision);
      try {
        const modifiedArgs = decision.type === 'edit' ? new RawJson(decision.argsText) : undefined;
        await postDecision(options, { id, decision: wireDecision, modifiedArgs, note: decision.note || undefined });
      } catch (error) {
        sent.delete(id);
        throw error;
      }
    }

    return {
      decide,
      send() {
        sent.clear();
        return runner.start({
          protocol: 'wf',
          headers: isOwnOrigin(options.endpoint) ? { 'x-trace-id': link.getSnapshot().live!.id } : {},
          fields: (messages) => ({ messages: toChatMessages(messages, options) }),
          decoder: (run) => new WfDecoder(run, sent),
        });
      },
      stop() {
        // The server's run outlives the connection, and would wait on these until they expire.
        for (const { approval } of toolsOf(link.getSnapshot().live?.parts)) {
          if (approval?.status === 'open') decide(approval.id, { type: 'reject' }).catch(console.error);
        }
        runner.stop();
      },
    };
  },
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

async function postDecision(options: WfOptions, fields: object): Promise<void> {
  const url = options.approveEndpoint || defaultApproveUrl(options.endpoint);
  const response = await request(options, url, { method: 'POST', body: await bodyOf(options, () => fields) });
  if (isHtml(response))
    throw new ChatError('setup', `${redactUrl(url)} answered with an HTML page. Set approve-endpoint.`);
  const answer = await response.json().catch(() => undefined);
  if (answer?.ok === false) throw new ChatError('refused', 'The server refused it. The request may have expired.');
}
