// Arbitrary sessions: what a server writes, right or wrong, and what a visitor and a network do meanwhile.
import fc from 'fast-check';
import { frame } from '../../support/exchanges.ts';
import { DONE } from './dialects.ts';

const callId = fc.constantFrom('c1', 'c2', 'c3');
const approvalId = fc.constantFrom('a1', 'a2', 'a3', 'a4', 'a5', 'a6');
const json = fc.constantFrom('{}', '{"id":9007199254740993}', '{"city":"茶🍵"}', '[1]', 'null');
const words = fc.constantFrom('One', ' ', '', '茶🍵', '\n\n', '[DONE]');

const RARE_EVENTS = {
  wf: 'message_start step token tool_call tool_progress tool_result approval_request usage error done'
    .split(' ')
    .map((name) => `wf:${name}`),
  'ag-ui': `TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END REASONING_MESSAGE_CHUNK REASONING_ENCRYPTED_VALUE
    TOOL_CALL_START TOOL_CALL_ARGS TOOL_CALL_END TOOL_CALL_CHUNK TOOL_CALL_RESULT STATE_SNAPSHOT STATE_DELTA CUSTOM
    MESSAGES_SNAPSHOT SUBAGENT_STARTED SUBAGENT_FINISHED SUBAGENT_ERROR RUN_FINISHED RUN_ERROR`.split(/\s+/),
  'ai-sdk': `start start-step text-start text-end reasoning-start reasoning-delta reasoning-end tool-input-start
    tool-input-delta tool-input-available tool-input-error tool-approval-request tool-output-available tool-output-error
    tool-output-denied source-url source-document file message-metadata error abort finish`.split(/\s+/),
  openai: ['chunk'],
};

/** Every field that a decoder reads, by what it should hold. */
const FIELDS = [
  [callId, 'id toolCallId tool_call_id parentToolCallId entityId'],
  [approvalId, 'approvalId'],
  [fc.constantFrom('s1', 's2'), 'subagentRunId parentSubagentRunId messageId parentMessageId'],
  [fc.constantFrom('pay', 'sources'), 'name toolName toolCallName'],
  [fc.oneof(words, json), 'text delta content inputTextDelta arguments args reasoning reasoning_content'],
  [fc.constantFrom('assistant', 'tool', 'user'), 'role'],
  [fc.constantFrom('stop', 'length', 'tool_calls', 'confirmation'), 'finish_reason finishReason reason'],
  [fc.constantFrom('https://example.test/a', 'image/png'), 'url title mediaType signature encryptedValue'],
  [fc.constant('Server says no'), 'message errorText error'],
  [
    fc.constantFrom({}, { acme: { key: 1 } }),
    'input output snapshot usage providerMetadata toolMetadata messageMetadata responseSchema',
  ],
  [fc.boolean(), 'ok preliminary dynamic'],
];

const wrong = fc.constantFrom(null, 0, 7, '', true, [], [null], {}, { toString: 1 }, '__proto__');

const fields = fc.record(
  Object.fromEntries(
    FIELDS.flatMap(([right, names]) =>
      names
        .split(' ')
        .map((name) => [name, fc.oneof({ arbitrary: right, weight: 8 }, { arbitrary: wrong, weight: 1 })]),
    ),
  ),
  { requiredKeys: [], noNullPrototype: true },
);

/** A known event with any mix of fields: missing, misplaced or of the wrong type. */
const looseEvent = (protocol) =>
  fc.tuple(fc.constantFrom(...RARE_EVENTS[protocol]), fields).map(([type, data]) => {
    if (protocol === 'wf') return frame(type, data);
    const calls = [{ ...data, function: data }];
    const nested = {
      MESSAGES_SNAPSHOT: { messages: [{ ...data, toolCalls: calls }] },
      RUN_FINISHED: { outcome: { interrupts: [data] } },
    }[type];
    const choices = [{ ...data, delta: { ...data, tool_calls: calls } }];
    return frame('', protocol === 'openai' ? { choices } : { ...data, ...nested, type });
  });

function frames(protocol, dialect) {
  const { text, call, startCall = call, result, ask } = dialect;
  const asking = fc
    .array(fc.tuple(approvalId, callId, json), { minLength: 1, maxLength: 3 })
    .map((all) => all.map(([, id, args]) => call(id, 'pay', args)).join('') + (ask?.(all) ?? ''));
  return fc.oneof(
    { weight: 3, arbitrary: words.map(text) },
    { weight: 2, arbitrary: fc.tuple(callId, json).map(([id, args]) => call(id, 'find', args)) },
    { weight: 1, arbitrary: callId.map((id) => startCall(id, 'find', '{"id":')) },
    { weight: 2, arbitrary: fc.tuple(callId, json).map(([id, output]) => result(id, output)) },
    { weight: 3, arbitrary: asking },
    { weight: 6, arbitrary: looseEvent(protocol) },
    { weight: 2, arbitrary: fc.constantFrom(dialect.start(), dialect.end(), dialect.fail('Server says no'), DONE) },
    { weight: 1, arbitrary: fc.constantFrom('data: {"ty\n\n', 'data: null\n\n', 'data: [1]\n\n', ': hi\n', 'data: {') },
  );
}

const decision = fc.constantFrom(
  { type: 'approve' },
  { type: 'reject' },
  { type: 'reject', note: 'No' },
  { type: 'edit', argsText: '{"sum":1}' },
);

/** A list of `[[action, ...arguments], pause]`. Without a pause the next action comes in the same tick. */
export function scripts(protocol, dialect) {
  const written = fc.array(frames(protocol, dialect), { minLength: 1, maxLength: 5 }).map((all) => all.join(''));
  const alone = (...names) => fc.constantFrom(...names).map((name) => [name]);
  const action = fc.oneof(
    { weight: 8, arbitrary: fc.tuple(fc.constant('write'), written, fc.constantFrom(3, 50, 10_000)) },
    { weight: 6, arbitrary: fc.tuple(fc.constant('decide'), fc.nat(2), decision) },
    { weight: 4, arbitrary: alone('send', 'send', 'release', 'retry') },
    { weight: 3, arbitrary: alone('stop', 'close', 'cut', 'refuse', 'refuse', 'disconnect', 'reload') },
  );
  return fc.array(fc.tuple(action, fc.constantFrom(true, true, true, false)), {
    minLength: 4,
    maxLength: 30,
    size: 'max',
  });
}
