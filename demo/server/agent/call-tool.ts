import type { ToolCall } from '../models/model.js';
import type { Agent } from './agent.js';
import type { Call, Decision, Run, ToolResult } from './run.js';
import { toolFor, type Progress } from './tools.js';

/** Arguments that are not JSON stay as text, which no tool accepts, so the model is told. */
export function readCall({ id, function: { name, arguments: json } }: ToolCall): Call {
  try {
    return { id, name, args: JSON.parse(json || '{}') };
  } catch {
    return { id, name, args: json };
  }
}

/** Checks a call, asks about it if it needs that, and runs it. A failure is a result, and the run goes on. */
export async function callTool(
  agent: Agent,
  run: Run,
  call: Call,
): Promise<{ result: ToolResult; editedArgs?: unknown }> {
  const { signal } = run;
  let editedArgs: unknown;
  try {
    signal.throwIfAborted();
    const tool = toolFor(call.name, call.args);
    if (tool.askBecause && agent.settings['approvals.askBeforeWriting']) {
      const answer = await ask(run, call, tool.askBecause, agent.settings['approvals.timeoutSeconds'] * 1000);
      signal.throwIfAborted();
      if (answer.decision === 'expired') {
        return { result: { ok: false, code: 'timeout', text: 'Nobody answered the request in time.' } };
      }
      if (answer.decision === 'rejected') {
        const text = answer.note ? `The request was rejected: ${answer.note}` : 'The request was rejected.';
        return { result: { ok: false, code: 'rejected', text } };
      }
      if (answer.decision === 'modified') editedArgs = answer.modifiedArgs;
    }
    const report = (progress: Progress): void => run.emit({ type: 'tool_progress', call, progress });
    const output = await tool.run(editedArgs ?? call.args, { ...agent, signal, report });
    return { result: { ok: true, ...output }, editedArgs };
  } catch (error) {
    const text = signal.aborted ? 'Stopped before it finished.' : (error as Error).message;
    return { result: { ok: false, code: 'tool_error', text }, editedArgs };
  }
}

/** Waits for a decision, the deadline or a Stop, whichever is first. */
function ask(run: Run, call: Call, reason: string, timeout: number): Promise<Decision> {
  const asking = new AbortController();
  const { signal } = asking;
  return new Promise((resolve) => {
    const settle = (decision: Decision): void => {
      clearTimeout(timer);
      asking.abort();
      resolve(decision);
    };
    const timer = setTimeout(() => settle({ decision: 'expired' }), timeout);
    run.signal.addEventListener('abort', () => settle({ decision: 'rejected' }), { signal });
    void run.ask({ call, reason, expiresAt: Date.now() + timeout, signal }).then(settle);
  });
}
