import type { Agent } from '../agent/agent.js';
import { runAgent } from '../agent/loop.js';
import type { AgentEvent, Call, Decision, Run } from '../agent/run.js';
import { ModelError, type ChatMessage } from '../models/model.js';

/** The approvals that wait for POST /approve, by id. */
export type OpenApprovals = Map<string, { call: Call; decide(decision: Decision): void }>;

interface WfRequest {
  id: string;
  messages: ChatMessage[];
  approvals: OpenApprovals;
  signal: AbortSignal;
  send(event: `wf:${string}`, data: object): void;
}

/** One run of the agent, told as `wf:` events. */
export async function streamRun(agent: Agent, { id, messages, approvals, signal, send }: WfRequest): Promise<void> {
  const usage = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };
  let content = '';
  let reasoning = '';

  function emit(event: AgentEvent): void {
    switch (event.type) {
      case 'round_start':
        if (content) content = `${content.trimEnd()}\n\n`;
        if (reasoning) reasoning = `${reasoning.trimEnd()}\n\n`;
        return send('wf:step', { type: 'llm' });
      case 'reasoning': // The protocol has no event for it: it comes whole, at the end.
        reasoning += event.text;
        return;
      case 'text':
        content += event.text;
        return send('wf:token', { text: event.text });
      case 'tool_call':
        return send('wf:tool_call', event.call);
      case 'tool_start':
        return send('wf:step', { type: 'tool', toolCallId: event.call.id, name: event.call.name });
      case 'tool_progress': {
        const status = event.progress.step < event.progress.total ? 'running' : 'done';
        return send('wf:tool_progress', { toolCallId: event.call.id, ...event.progress, status });
      }
      case 'tool_result': {
        const { call, result } = event;
        if (result.ok) return send('wf:tool_result', { id: call.id, ok: true, output: result.data ?? result.text });
        return send('wf:tool_result', { id: call.id, ok: false, error: { code: result.code, message: result.text } });
      }
      case 'usage':
        usage.prompt_tokens += event.usage.input;
        usage.completion_tokens += event.usage.output;
        usage.total_tokens = usage.prompt_tokens + usage.completion_tokens;
    }
  }

  const ask: Run['ask'] = ({ call, reason, expiresAt, signal }) =>
    new Promise((decide) => {
      const id = crypto.randomUUID();
      approvals.set(id, { call, decide });
      signal.addEventListener('abort', () => approvals.delete(id));
      send('wf:approval_request', { id, toolCallId: call.id, name: call.name, args: call.args, reason, expiresAt });
    });

  send('wf:message_start', { id });
  try {
    await runAgent(agent, { messages, signal, emit, ask });
    send('wf:usage', usage);
    send('wf:done', { content, usage, reasoning: reasoning.trim() || undefined });
  } catch (error) {
    if (signal.aborted) return;
    const code = error instanceof ModelError ? error.code : 'provider_error';
    send('wf:error', { code, message: (error as Error).message });
    send('wf:done', { content, usage });
  }
}
