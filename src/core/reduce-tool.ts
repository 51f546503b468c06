import type { ToolChanges } from './events.js';
import type { Approval, ToolPart, ToolState } from './model.js';
import { isAsking, isOpen } from './select.js';

function parseArgs(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function changeTool(tool: ToolPart, changes: ToolChanges, now?: number): ToolPart {
  let next = { ...tool, ...changes };
  if (next.state !== 'preparing' && ('argsText' in changes || tool.state === 'preparing')) {
    next.args = parseArgs(next.argsText);
  }
  if (isOpen(next)) return next;
  // A result is the truth about a decision, whatever became of the request that carried it.
  if (next.approval && next.state === 'expired') next = changeApproval(next, { status: 'expired' });
  if (isAsking(next)) next = changeApproval(next, { status: next.approval?.status === 'open' ? 'closed' : 'decided' });
  return { ...next, endedAt: next.endedAt ?? now };
}

export function changeApproval(tool: ToolPart, changes: Partial<Approval>, now?: number): ToolPart {
  const approval = { ...tool.approval!, ...changes };
  const next = { ...tool, approval };
  // Time spent waiting for the visitor is not the tool's.
  if (changes.status === 'sending') next.startedAt = now;
  if (changes.status === 'decided' && approval.decision?.type === 'edit') {
    next.argsText = approval.decision.argsText;
    next.args = parseArgs(next.argsText);
  }
  return next;
}

/** Closes a call that its run left open. `neverStarted`: the server cannot have begun it. */
export function abandonTool(tool: ToolPart, outcome: 'done' | 'stopped' | 'failed', neverStarted: boolean): ToolPart {
  if (!isOpen(tool)) return tool;
  const unanswered = tool.approval && !tool.approval.decision;
  if (tool.approval?.status === 'open' && outcome === 'stopped') {
    tool = changeApproval(tool, { status: 'decided', decision: { type: 'reject' } });
  }
  let state: ToolState = outcome === 'done' ? 'unfinished' : 'unknown';
  if (tool.state === 'preparing' || unanswered || neverStarted) state = 'skipped';
  if (tool.approval?.decision?.type === 'reject') state = 'rejected';
  return changeTool(tool, { state });
}
