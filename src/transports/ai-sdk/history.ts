import type { Message, Part, ToolPart } from '../../core/model.js';
import { isOpen } from '../../core/select.js';
import { resultText } from '../http/chat-history.js';
import { RawJson } from '../http/raw-json.js';
import { serverIdOf } from '../http/server-id.js';
import { isWholeCall, stepsOf } from '../http/steps.js';
import { imagesOf, userText } from '../user-text.js';

/** What the server said of a reply. */
export interface ReplyWire {
  readonly metadata?: object;
}

/** What the server said of a call, under the names that it wants them back. Providers sign their calls in these. */
export interface CallWire {
  readonly dynamic?: boolean;
  readonly providerExecuted?: boolean;
  readonly toolMetadata?: object;
  readonly callProviderMetadata?: object;
  readonly resultProviderMetadata?: object;
  readonly approval?: object;
}

interface UiPart {
  readonly type: string;
  readonly [field: string]: unknown;
}

/** The conversation as `UIMessage`s, with no empty reply and no call that lacks its result or its decision. */
export const toUiMessages = (messages: readonly Message[]): { id: string }[] =>
  messages.flatMap((message) => {
    const id = serverIdOf(message) ?? message.id;
    const { metadata }: ReplyWire = Object(message.wire);
    const { role } = message;
    const parts = role === 'assistant' ? stepsToSend(message.parts).flatMap(stepParts) : userParts(message);
    return parts.length ? { id, role, metadata, parts } : [];
  });

function userParts(message: Message): UiPart[] {
  const text = userText(message);
  const images = imagesOf(message).flatMap(uiPart);
  return text ? [...images, { type: 'text', text }] : images;
}

const awaitsServer = (tool: ToolPart): boolean => isOpen(tool) && !!tool.approval?.decision;

/** The server looks for decisions in the last step only, so no step may start after one. */
function stepsToSend(parts: readonly Part[]): Part[][] {
  const steps = stepsOf(parts);
  const decidedAt = steps.findIndex((step) => step.filter(isWholeCall).some(awaitsServer));
  return decidedAt < 0 ? steps : [...steps.slice(0, decidedAt), steps.slice(decidedAt).flat()];
}

function stepParts(step: readonly Part[]): UiPart[] {
  // The last step cannot be split, so of two calls with one id only one is sent: the one that awaits the server.
  const calls = step.filter(isWholeCall);
  const kept = new Map([...calls, ...calls.filter(awaitsServer)].map((call) => [call.callId, call]));
  const parts = step.filter((part) => part.type !== 'tool' || kept.get(part.callId) === part).flatMap(uiPart);
  // Providers refuse reasoning that led to nothing.
  const hasContent = parts.some(({ type }) => type !== 'reasoning' && type !== 'source-url');
  return hasContent ? [{ type: 'step-start' }, ...parts] : [];
}

function uiPart(part: Part): UiPart | [] {
  if (part.type === 'reasoning' || (part.type === 'text' && part.text.trim())) {
    return { type: part.type, text: part.text, providerMetadata: Object(part.wire).providerMetadata };
  }
  if (part.type === 'attachment' && part.url) {
    return { type: 'file', mediaType: part.mediaType, filename: part.name || undefined, url: part.url };
  }
  if (part.type === 'source' && part.url) {
    return { type: 'source-url', sourceId: part.id, url: part.url, title: part.title };
  }
  return isWholeCall(part) ? toolPart(part) : [];
}

function toolPart(tool: ToolPart): UiPart {
  const { name, state } = tool;
  const wire: CallWire = Object(tool.wire);
  const { id, decision } = tool.approval ?? {};
  const approved = decision?.type !== 'reject';
  const approval = decision && { ...wire.approval, id, approved, reason: decision.note || undefined };
  const call = {
    ...(wire.dynamic ? { type: 'dynamic-tool', toolName: name } : { type: `tool-${name}` }),
    toolCallId: tool.callId,
    input: new RawJson(tool.argsText),
    providerExecuted: wire.providerExecuted,
    toolMetadata: wire.toolMetadata,
    callProviderMetadata: wire.callProviderMetadata,
  };
  if (awaitsServer(tool)) return { ...call, state: 'approval-responded', approval };
  if (state === 'rejected' && !approved) return { ...call, state: 'output-denied', approval };
  const result = resultFields(tool);
  const ran = approved && (state === 'done' || state === 'failed');
  return { ...call, ...result, resultProviderMetadata: wire.resultProviderMetadata, ...(ran && { approval }) };
}

function resultFields(tool: ToolPart): object {
  if (tool.state !== 'done') return { state: 'output-error', errorText: tool.error ?? resultText(tool) };
  const output = tool.outputText ? new RawJson(tool.outputText) : tool.output;
  return { state: 'output-available', output: output ?? null };
}
