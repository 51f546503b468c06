import type { PartEvent, ReplyEvent } from './events.js';
import type { Message, NewPart, Part, ReasoningPart, TextPart, ToolPart } from './model.js';
import { changeTool } from './reduce-tool.js';
import { isAsking, isOpen } from './select.js';

type Parts = readonly Part[];

const isStreaming = (part: Part): part is TextPart | ReasoningPart => 'streaming' in part && !!part.streaming;

/** Closes the open text and reasoning: all of it, or what `fits`. */
export const closeText = (parts: Parts, now: number, fits: (part: Part) => boolean = () => true): Parts =>
  parts.map((part) => (isStreaming(part) && fits(part) ? { ...part, streaming: false, endedAt: now } : part));

/** Text with a key has an end of its own. Other text ends when anything else starts. */
const hasNoKey = ({ key }: Part): boolean => key === undefined;

/** Applies `change` to every call, those of sub-agents too. Untouched parts keep their identity. */
export const mapTools = (parts: Parts, change: (tool: ToolPart) => ToolPart): Parts =>
  parts.map((part) => {
    if (part.type !== 'tool') return part;
    const inner = part.parts && mapTools(part.parts, change);
    return change(inner?.some((child, i) => child !== part.parts![i]) ? { ...part, parts: inner } : part);
  });

export function reduceReply(reply: Message, event: ReplyEvent, step: number | undefined, now: number): Message {
  switch (event.type) {
    case 'usage':
      return { ...reply, usage: event.usage };
    case 'wire':
      return { ...reply, wire: event.wire };
    case 'server-id':
      return { ...reply, serverId: event.id };
    default:
      return { ...reply, parts: reduceParts(reply.parts, event, { owner: reply.id, step, now }) };
  }
}

interface Place {
  /** The id of the message or the call that holds the parts. */
  readonly owner: string;
  readonly step?: number;
  readonly now: number;
}

/** A new part's id and step. The count of parts makes a fresh id, unless some were withdrawn. */
function addressIn(parts: Parts, { owner, step }: Place): Pick<Part, 'id' | 'step'> {
  let count = parts.length;
  const isTaken = (candidate: string): boolean => parts.some(({ id }) => id === candidate);
  while (isTaken(`${owner}.${count}`)) count++;
  const id = `${owner}.${count}`;
  return step === undefined ? { id } : { id, step };
}

function reduceParts(parts: Parts, event: PartEvent, place: Place): Parts {
  const { now } = place;

  const newest = (callId: string, fits: (tool: ToolPart) => boolean): number =>
    parts.findLastIndex((part) => part.type === 'tool' && part.callId === callId && fits(part));

  const find = (callId: string): number => {
    const open = newest(callId, isOpen);
    return open < 0 ? newest(callId, () => true) : open;
  };

  /** Changes the call at `index`, or a new one if that is -1. */
  const withTool = (index: number, callId: string, change: (tool: ToolPart) => ToolPart): Parts => {
    if (index >= 0) return parts.with(index, change(parts[index] as ToolPart));
    const blank = { type: 'tool', callId, name: '', argsText: '', state: 'running', startedAt: now } as const;
    return [...closeText(parts, now, hasNoKey), change({ ...blank, ...addressIn(parts, place) })];
  };

  const { within, ...own } = event;
  if (within?.length) {
    const [callId, ...deeper] = within as [string, ...string[]];
    return withTool(find(callId), callId, (tool) => ({
      ...tool,
      parts: reduceParts(tool.parts ?? [], { ...own, within: deeper }, { owner: tool.id, now }),
    }));
  }

  switch (own.type) {
    case 'text':
    case 'reasoning': {
      const index = parts.findLastIndex((part) => isStreaming(part) && part.key === own.key);
      const open = parts[index];
      if (open?.type === own.type) return parts.with(index, { ...open, ...own, text: open.text + own.text });
      if (!own.text && !own.wire) return parts;
      const started = { ...own, ...addressIn(parts, place), streaming: true, startedAt: now };
      return [...closeText(parts, now, hasNoKey), started];
    }
    case 'break':
      return closeText(parts, now, ({ key }) => own.key === undefined || key === own.key);
    case 'part':
      return addPart(parts, own.part, place);
    case 'withdraw':
      return parts.filter(({ id }) => !own.ids.includes(id));
    case 'tool-call':
    case 'tool-update': {
      const { type, callId, ...changes } = own;
      return withTool(type === 'tool-call' ? -1 : find(callId), callId, (tool) => {
        const next = changeTool(tool, changes, now);
        return next.parts && !isOpen(next) ? { ...next, parts: closeText(next.parts, now) } : next;
      });
    }
    case 'tool-args':
      return withTool(find(own.callId), own.callId, (tool) =>
        // Nothing may add to arguments that the visitor has been asked about.
        tool.approval ? tool : { ...tool, argsText: tool.argsText + own.text },
      );
    case 'approval': {
      const index = newest(own.callId, (tool) => isOpen(tool) && !isAsking(tool));
      return withTool(index, own.callId, (tool) => {
        const argsText = own.approval.argsText ?? tool.argsText;
        const called = changeTool(tool, { name: own.name || tool.name, argsText, state: 'running' });
        return { ...called, approval: { ...own.approval, argsText, status: 'open' } };
      });
    }
  }
}

function addPart(parts: Parts, part: NewPart, place: Place): Parts {
  const replaced = part.key === undefined ? undefined : parts.find(({ key }) => key === part.key);
  if (replaced) return parts.with(parts.indexOf(replaced), { ...part, id: replaced.id, step: replaced.step });
  const code = part.type === 'notice' && part.code;
  if (code && parts.some((other) => other.type === 'notice' && other.code === code)) return parts;
  const above = part.type === 'reasoning' && parts.at(-1)?.type === 'text';
  return parts.toSpliced(above ? -1 : parts.length, 0, { ...part, ...addressIn(parts, place) });
}
