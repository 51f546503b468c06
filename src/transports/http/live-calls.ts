import type { Message, ToolPart } from '../../core/model.js';
import { mapTools } from '../../core/reduce-parts.js';
import { isOpen, toolAsking, toolsOf } from '../../core/select.js';
import type { Link } from '../../core/transport.js';

/** The live reply's calls. A run that resumes a reply, maybe after a reload, knows them only from here. */
export const liveTools = (link: Link): ToolPart[] => toolsOf(link.getSnapshot().live?.parts);

/** The start of an update to a call of the live reply, wherever it is nested. */
export function updateOf(
  link: Link,
  { id, callId }: ToolPart,
): { type: 'tool-update'; callId: string; within: string[] } {
  const ancestors = liveTools(link).filter((tool) => id.startsWith(`${tool.id}.`));
  return { type: 'tool-update', callId, within: ancestors.map((tool) => tool.callId) };
}

/** The live reply's newest call with this id, an open one first: the one that an update would change. */
export function findCall(link: Link, callId: unknown): ToolPart | undefined {
  const calls = liveTools(link).filter((tool) => tool.callId === callId);
  return calls.findLast(isOpen) ?? calls.at(-1);
}

/** The calls that the run's requests are about, answered or not. */
export function requestedCalls(link: Link): ToolPart[] {
  const { live, run } = link.getSnapshot();
  return run?.requests.flatMap(({ id }) => toolAsking(live, id) ?? []) ?? [];
}

/** The conversation as the server knows it: a call that shows as rejected is open until the server has that answer. */
export function historyToSend(link: Link): readonly Message[] {
  const { messages, live } = link.getSnapshot();
  if (!live) return messages;
  const requestedIds = new Set(requestedCalls(link).map(({ id }) => id));
  const reopen = (tool: ToolPart): ToolPart =>
    tool.state === 'rejected' && requestedIds.has(tool.id) ? { ...tool, state: 'running' } : tool;
  return [...messages, { ...live, parts: mapTools(live.parts, reopen) }];
}
