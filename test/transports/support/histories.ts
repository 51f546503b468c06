// Each protocol's rules for a request, checked with its own published package where it has one. Each check returns
// what the user said in that request.
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { convertToModelMessages, validateUIMessages } from 'ai';
import assert from 'node:assert/strict';

const wordsOf = (content) =>
  typeof content === 'string' ? content : content.map((part) => (part.type === 'text' ? part.text : '')).join('');

const userTexts = (messages) => messages.filter(({ role }) => role === 'user').map(({ content }) => wordsOf(content));

/** Providers want each call answered once, before anything else is said, and no empty reply. */
function checkTurns(turns, { mayEndOpen = false } = {}) {
  let open = [];
  const lastUser = turns.findLastIndex(({ role }) => role === 'user');
  turns.forEach(({ role, calls = [], results = [], text }, index) => {
    if (role === 'tool') {
      for (const id of results) assert.ok(open.includes(id), `the result ${id} has no call`);
      open = open.filter((id) => !results.includes(id));
      return;
    }
    if (!(mayEndOpen && index > lastUser)) assert.deepEqual(open, [], 'a call has no result');
    assert.equal(new Set(calls).size, calls.length, 'a message has one call twice');
    assert.ok(text?.trim() || calls.length || role !== 'assistant', 'a reply is empty');
    open.push(...calls);
  });
  if (!mayEndOpen) assert.deepEqual(open, [], 'a call has no result');
}

function callId({ id, function: { name, arguments: args } }) {
  assert.ok(name, 'a call has no name');
  JSON.parse(args);
  return id;
}

export function checkChatMessages({ messages }) {
  checkTurns(
    messages.map(({ role, content, tool_calls, tool_call_id }) => ({
      role,
      text: wordsOf(content),
      calls: tool_calls?.map(callId),
      results: [tool_call_id],
    })),
  );
  assert.equal(messages.at(-1).role, 'user');
  return userTexts(messages);
}

export function checkAgUi(input) {
  RunAgentInputSchema.parse(input);
  const { messages, resume } = input;
  assert.equal(new Set(messages.map(({ id }) => id)).size, messages.length, 'two messages have one id');
  const turns = messages
    .filter(({ role }) => role !== 'reasoning')
    .map(({ role, content = '', toolCalls, toolCallId }) => ({
      role,
      text: wordsOf(content),
      calls: toolCalls?.map(callId),
      results: [toolCallId],
    }));
  checkTurns(turns, { mayEndOpen: !!resume });
  return userTexts(messages);
}

export async function checkAiSdk(body) {
  const messages = await convertToModelMessages(await validateUIMessages({ messages: body.messages }));
  const of = ({ content }, ...types) =>
    (Array.isArray(content) ? content : []).filter(({ type }) => types.includes(type));
  const decided = of(messages.at(-1), 'tool-approval-response').map(({ approvalId }) => approvalId);
  const resumed = of(messages.at(-2) ?? {}, 'tool-approval-request').filter(({ approvalId }) =>
    decided.includes(approvalId),
  );
  checkTurns(
    messages.map((message) => ({
      role: message.role,
      text: wordsOf(message.content) || of(message, 'file')[0]?.mediaType,
      calls: of(message, 'tool-call').map(({ toolCallId }) => toolCallId),
      results: [...of(message, 'tool-result'), ...(message === messages.at(-1) ? resumed : [])].map(
        ({ toolCallId }) => toolCallId,
      ),
    })),
  );
  assert.ok(messages.at(-1).role === 'user' || decided.length, 'the request asks for nothing');
  return userTexts(messages);
}
