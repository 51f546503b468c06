// An ordinary conversation in each protocol: Markdown, a tool that runs, a tool that needs approval, and a last word.
import { END, writer } from '../workloads.js';
import { completionChunk, data, DONE, frame, wfEvent, WIRES } from './wires.js';

const { heading, paragraph, list, code, table, quote } = writer(1);
const MARKDOWN = [heading(), paragraph(), list(5), code(5), table(5), quote()].join('\n\n');
const LAST_WORD = `\n\n**${END}**`;

export const SEARCH = { id: 'search', name: 'search_orders', input: { query: 'parcel' }, output: { orders: [7] } };
const REFUND = { id: 'refund', name: 'issue_refund', input: { order: 7 }, output: { refunded: true } };

// Each protocol gives the events `before` the visitor approves, and those `after`. Where a run `staysOpen` they share
// one response. Elsewhere the decision comes in a second request.

function wf() {
  const { start, token, end } = WIRES.wf;
  const call = ({ id, name, input }) => wfEvent('tool_call', { id, name, args: input });
  const result = ({ id, output }) => wfEvent('tool_result', { id, ok: true, output });
  const ask = ({ id, name, input }) => wfEvent('approval_request', { id: 'ask', toolCallId: id, name, args: input });
  return {
    staysOpen: true,
    before: [...start(), token(MARKDOWN), call(SEARCH), result(SEARCH), call(REFUND), ask(REFUND)],
    after: [result(REFUND), token(LAST_WORD), ...end(LAST_WORD)],
  };
}

function channel() {
  const { start, token, end } = WIRES.channel;
  const call = ({ id, name, input }) => frame('tool_use', { id, name, inputSummary: JSON.stringify(input) });
  const result = ({ id, output }) => frame('tool_result', { id, content: JSON.stringify(output), isError: false });
  const ask = ({ name, input }) => frame('permission', { toolName: name, input });
  return {
    staysOpen: true,
    before: [...start(), token(MARKDOWN), call(SEARCH), result(SEARCH), call(REFUND), ask(REFUND)],
    after: [result(REFUND), ...start(), token(LAST_WORD), ...end()],
  };
}

function agUi() {
  const run = (runId, events, outcome) =>
    [
      { type: 'RUN_STARTED', threadId: 'thread', runId },
      ...events,
      { type: 'RUN_FINISHED', threadId: 'thread', runId, outcome },
    ].map(data);
  const say = (messageId, delta) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, role: 'assistant', delta });
  const call = ({ id, name, input }) => [
    { type: 'TOOL_CALL_START', toolCallId: id, toolCallName: name },
    { type: 'TOOL_CALL_ARGS', toolCallId: id, delta: JSON.stringify(input) },
    { type: 'TOOL_CALL_END', toolCallId: id },
  ];
  const result = ({ id, output }) => ({
    type: 'TOOL_CALL_RESULT',
    messageId: `${id}-result`,
    toolCallId: id,
    content: JSON.stringify(output),
  });
  const interrupted = { type: 'interrupt', interrupts: [{ id: 'ask', reason: 'tool_call', toolCallId: REFUND.id }] };
  return {
    before: run('first', [say('reply', MARKDOWN), ...call(SEARCH), result(SEARCH), ...call(REFUND)], interrupted),
    after: run('second', [result(REFUND), say('ending', LAST_WORD)]),
  };
}

function aiSdk() {
  const run = (chunks) => [...[{ type: 'start' }, ...chunks, { type: 'finish' }].map(data), DONE];
  const say = (id, delta) => [
    { type: 'text-start', id },
    { type: 'text-delta', id, delta },
    { type: 'text-end', id },
  ];
  const call = ({ id, name, input }) => ({ type: 'tool-input-available', toolCallId: id, toolName: name, input });
  const result = ({ id, output }) => ({ type: 'tool-output-available', toolCallId: id, output });
  const ask = ({ id }) => ({ type: 'tool-approval-request', toolCallId: id, approvalId: 'ask' });
  return {
    before: run([...say('reply', MARKDOWN), call(SEARCH), result(SEARCH), call(REFUND), ask(REFUND)]),
    after: run([result(REFUND), ...say('ending', LAST_WORD)]),
  };
}

/** OpenAI has no approvals, so nothing comes after one. */
function openAi() {
  const { start, token, end } = WIRES.openai;
  const call = ({ id, name, input }) =>
    completionChunk({
      tool_calls: [{ index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(input) } }],
    });
  const result = ({ id, output }) =>
    completionChunk({ role: 'tool', tool_call_id: id, content: JSON.stringify(output) });
  return { before: [...start(), token(MARKDOWN), call(SEARCH), result(SEARCH), token(LAST_WORD), ...end()] };
}

const EVENTS = { wf: wf(), 'ag-ui': agUi(), 'ai-sdk': aiSdk(), channel: channel(), openai: openAi() };

export const PROTOCOLS = Object.keys(EVENTS);

/** The server's side of the conversation. It takes the place of a `Reply`. */
export class Conversation {
  #events;
  #hasAsked = false;
  #resume;

  constructor(protocol) {
    this.#events = EVENTS[protocol];
  }

  get needsApproval() {
    return 'after' in this.#events;
  }

  /** Takes a decision that came while the run was open. */
  decide() {
    this.#resume();
  }

  async play(wire, write) {
    const { before, after, staysOpen } = this.#events;
    if (this.#hasAsked) return write(after);
    this.#hasAsked = true;
    write(before);
    if (!staysOpen) return;
    await new Promise((resolve) => {
      this.#resume = resolve;
    });
    write(after);
  }
}
