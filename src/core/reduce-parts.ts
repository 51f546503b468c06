import type { PartEvent } from './events.js';
import type { NewPart, Part, ReasoningPart, TextPart, ToolPart } from './model.js';
import { changeTool } from './reduce-tool.js';
import { isAsking, isOpen } from './select.js';

type Parts = readonly Part[];

const isStreaming = (part: Part): part is TextPart | ReasoningPart => 'streaming' in part && !!part.streaming;

export const closeText = (parts: Parts, now: number): Parts =>
  parts.map((part) => (isStreaming(part) ? { ...part, streaming: false, endedAt: now } : part));

/** Applies `change` to every call, those of sub-agents too. Untouched parts keep their identity. */
export const mapTools = (parts: Parts, change: (tool: ToolPart) => ToolPart): Parts =>
  parts.map((part) => {
    if (part.type !== 'tool') return part;
    const inner = part.parts && mapTools(part.parts, change);
    return change(inner?.some((child, i) => child !== part.parts![i]) ? { ...part, parts: inner } : part);
  });

/** Folds one event into the parts of `owner`, a message or a call. */
export function reduceParts(parts: Parts, event: PartEvent, owner: string, now: number): Parts {
  // Parts are never removed, so the count makes a fresh id.
  const id = `${owner}.${parts.length}`;

  const newest = (callId: string, fits: (tool: ToolPart) => boolean): number =>
    parts.findLastIndex((part) => part.type === 'tool' && part.callId === callId && fits(part));

  const find = (callId: string): number => {
    const open = newest(callId, isOpen);
    return open < 0 ? newest(callId, () => true) : open;
  };

  /** Changes the call at `index`, or a new one if that is -1. */
  const withTool = (index: number, callId: string, change: (tool: ToolPart) => ToolPart): Parts =>
    index < 0
      ? [
          ...closeText(parts, now),
          change({ type: 'tool', id, callId, name: '', argsText: '', state: 'running', startedAt: now }),
        ]
      : parts.with(index, change(parts[index] as ToolPart));

  const { within, ...own } = event;
  if (within?.length) {
    const [callId, ...deeper] = within as [string, ...string[]];
    return withTool(find(callId), callId, (tool) => ({
      ...tool,
      parts: reduceParts(tool.parts ?? [], { ...own, within: deeper }, tool.id, now),
    }));
  }

  switch (own.type) {
    case 'text':
    case 'reasoning': {
      const index = parts.findLastIndex(isStreaming);
      const open = parts[index];
      if (open?.type === own.type) return parts.with(index, { ...open, ...own, text: open.text + own.text });
      return own.text || own.wire ? [...closeText(parts, now), { ...own, id, streaming: true, startedAt: now }] : parts;
    }
    case 'break':
      return closeText(parts, now);
    case 'part':
      return addPart(parts, own.part, id);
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

function addPart(parts: Parts, part: NewPart, id: string): Parts {
  const code = part.type === 'notice' && part.code;
  if (code && parts.some((other) => other.type === 'notice' && other.code === code)) return parts;
  const above = part.type === 'reasoning' && parts.at(-1)?.type === 'text';
  return parts.toSpliced(above ? -1 : parts.length, 0, { ...part, id });
}
