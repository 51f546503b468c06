import { runAgent } from '../agent/loop.js';
import type { AgentEvent, Run } from '../agent/run.js';
import type { ChatMessage, Usage } from '../models/model.js';
import type { Channel } from './connection.js';
import { toDiffLines } from './diff-lines.js';
import type { ChatFrame, Send } from './frames.js';
import type { Session } from './session.js';

const PRECISE = 'Be exact and brief. Confirm each claim with a tool before you make it.';

interface ChatRequest extends Pick<Run, 'ask' | 'signal'> {
  frame: ChatFrame;
  session: Session;
  send: Send;
}

/** One run of the agent, told as channel frames and stored as the session's events. */
export async function runChat({ agent, workflows }: Channel, request: ChatRequest): Promise<void> {
  const { frame, session, send, ask, signal } = request;
  let turnCount = 0;
  let usage: Usage = { input: 0, output: 0 };

  function emit(event: AgentEvent): void {
    switch (event.type) {
      case 'round_start':
        turnCount++;
        return send('turn_start');
      case 'reasoning':
      case 'text': {
        const type = event.type === 'text' ? 'text' : 'thinking';
        session.store(type, { content: event.text });
        return send(type, { content: event.text });
      }
      // Not at `tool_call`: a permission has no id, so it must come straight after its own `tool_use`.
      case 'tool_start': {
        const { id, name, args } = event.call;
        session.store('tool_call', { id, name, input: args });
        return send('tool_use', { id, name, inputSummary: summarise(args) });
      }
      case 'tool_progress': {
        const { step, total, message } = event.progress;
        return send('status', { level: 'info', message: `${message} (${step} of ${total})` });
      }
      case 'tool_result': {
        const { call, result } = event;
        session.store('tool_result', {
          tool_use_id: call.id,
          name: call.name,
          content: result.text,
          isError: !result.ok,
        });
        send('tool_result', { id: call.id, content: result.text, isError: !result.ok });
        if (!result.ok || !result.change) return;
        return send('diff', { id: call.id, filePath: result.change.path, diffLines: toDiffLines(result.change) });
      }
      case 'usage':
        usage = event.usage;
        return session.store('usage', { input_tokens: usage.input, output_tokens: usage.output });
      case 'round_end':
        return send('flush');
    }
  }

  session.messages.push(userMessage(frame));
  session.store('user_input', { content: frame.content });
  session.running = true;
  try {
    const instructions = session.mode === 'precise' ? PRECISE : '';
    const ending = await runAgent(agent, { messages: session.messages, instructions, signal, emit, ask });
    session.store('stop', { reason: ending === 'answered' ? 'stop' : 'max_turns' });
    if (ending === 'out_of_turns') send('status', { level: 'warn', message: 'The agent reached its limit of turns.' });
    const workflow = workflows.status.active ? workflows.status : undefined;
    send('turn_info', {
      turnCount,
      maxTurns: agent.settings['agent.maxTurns'],
      // The last call to the model held the whole conversation, so it is the size of the context.
      tokensUsed: usage.input + usage.output,
      maxTokens: agent.settings['agent.maxContext'],
      cacheHitRate: usage.cached == null ? null : Math.round((100 * usage.cached) / usage.input),
      workflowName: workflow?.name,
      workflowStep: workflow?.phase,
    });
  } catch (error) {
    if (signal.aborted) return send('interrupt');
    const { message } = error as Error;
    send('status', { level: 'error', message: `Provider error: ${message}` });
    send('error', { message });
  } finally {
    session.running = false;
  }
}

function userMessage({ content, images }: ChatFrame): ChatMessage {
  if (!images.length) return { role: 'user', content };
  const parts = images.map(({ data, media_type }) => ({
    type: 'image_url' as const,
    image_url: { url: `data:${media_type};base64,${data}` },
  }));
  return { role: 'user', content: content ? [{ type: 'text', text: content }, ...parts] : parts };
}

function summarise(args: unknown): string {
  const pairs = Object.entries(args instanceof Object ? args : { input: args });
  const summary = pairs.map(([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`);
  return summary.join(', ').replace(/^(.{120}).+/su, '$1…');
}
