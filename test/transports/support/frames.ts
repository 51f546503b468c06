// How each protocol's server says the same things. Arguments and outputs are JSON text, to keep big numbers whole.
import { frame } from '../../support/exchanges.ts';

export const DONE = 'data: [DONE]\n\n';

export const typed = (type, fields = {}) => frame('', { type, ...fields });

export const chunk = (delta, finish_reason = null, more = {}) =>
  frame('', {
    id: 'chat-1',
    object: 'chat.completion.chunk',
    created: 1,
    model: 'test',
    choices: [{ index: 0, delta, finish_reason }],
    ...more,
  });

const RAW = '<raw>';
const withJson = (text, json) => text.replace(`"${RAW}"`, () => json);

export const wf = {
  start: () => frame('wf:message_start', {}),
  text: (text) => frame('wf:token', { text }),
  call: (id, name, args) => withJson(frame('wf:tool_call', { id, name, args: RAW }), args),
  result: (id, output) => withJson(frame('wf:tool_result', { id, ok: true, output: RAW }), output),
  ask: (approvals) => approvals.map(([id, toolCallId]) => frame('wf:approval_request', { id, toolCallId })).join(''),
  custom: (value) => frame('x:map', { value }),
  fail: (message) => frame('wf:error', { message }) + frame('wf:done', {}),
  end: () => frame('wf:done', {}),
  decisions: (body) => (body.decision ? [[body.id, body.decision !== 'rejected']] : []),
};

export const agUi = {
  resumes: true,
  start: () => typed('RUN_STARTED', { threadId: 't', runId: 'r' }),
  text: (delta) => typed('TEXT_MESSAGE_CHUNK', { messageId: 'm', delta }),
  startCall: (toolCallId, toolCallName, delta) =>
    typed('TOOL_CALL_START', { toolCallId, toolCallName }) + typed('TOOL_CALL_ARGS', { toolCallId, delta }),
  call: (toolCallId, name, args) => agUi.startCall(toolCallId, name, args) + typed('TOOL_CALL_END', { toolCallId }),
  result: (toolCallId, content) => typed('TOOL_CALL_RESULT', { messageId: `r-${toolCallId}`, toolCallId, content }),
  interrupt: (...interrupts) => typed('RUN_FINISHED', { outcome: { type: 'interrupt', interrupts } }),
  ask: (approvals) => agUi.interrupt(...approvals.map(([id, toolCallId]) => ({ id, reason: 'tool_call', toolCallId }))),
  custom: (value) => typed('CUSTOM', { name: 'map', value }),
  fail: (message) => typed('RUN_ERROR', { message }),
  end: () => typed('RUN_FINISHED'),
  decisions: ({ resume = [] }) =>
    resume.flatMap(({ interruptId, payload }) =>
      payload === undefined ? [] : [[interruptId, payload.approved ?? payload]],
    ),
};

export const aiSdk = {
  resumes: true,
  start: () => typed('start') + typed('start-step'),
  text: (delta) => typed('text-delta', { id: '0', delta }),
  startCall: (toolCallId, toolName, inputTextDelta) =>
    typed('tool-input-start', { toolCallId, toolName }) + typed('tool-input-delta', { toolCallId, inputTextDelta }),
  call: (toolCallId, toolName, args) =>
    withJson(typed('tool-input-available', { toolCallId, toolName, input: RAW }), args),
  result: (toolCallId, output) => withJson(typed('tool-output-available', { toolCallId, output: RAW }), output),
  request: (approvalId, toolCallId) => typed('tool-approval-request', { approvalId, toolCallId }),
  ask: (approvals) => approvals.map(([id, callId]) => aiSdk.request(id, callId)).join('') + aiSdk.end(),
  custom: (value) => typed('data-map', { value }),
  fail: (errorText) => typed('error', { errorText }) + DONE,
  end: () => typed('finish') + DONE,
  decisions: ({ messages }) =>
    messages
      .flatMap(({ parts }) => parts)
      .flatMap(({ state, approval }) => (state === 'approval-responded' ? [[approval.id, approval.approved]] : [])),
};

export const openAi = {
  start: () => chunk({ role: 'assistant', content: '' }),
  text: (content) => chunk({ content }),
  startCall: (id, name, args) =>
    chunk({ tool_calls: [{ index: 0, id, type: 'function', function: { name, arguments: args } }] }),
  call: (id, name, args) => openAi.startCall(id, name, args) + chunk({}, 'tool_calls'),
  result: (tool_call_id, content) => chunk({ role: 'tool', tool_call_id, content }),
  custom: (value) => chunk({}, null, { value }),
  fail: (message) => frame('', { error: { message } }),
  end: () => chunk({}, 'stop') + DONE,
  decisions: () => [],
};
