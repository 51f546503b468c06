// A text reply in each protocol: the events before the tokens, one token, and the events after.
export const data = (json) => `data: ${JSON.stringify(json)}\n\n`;

export const wfEvent = (name, json) => `event: wf:${name}\n${data(json)}`;
export const frame = (type, fields) => JSON.stringify({ type, ...fields });

export const DONE = 'data: [DONE]\n\n';
const RUN = { threadId: 'thread', runId: 'run' };
const COMPLETION = {
  id: 'chatcmpl-0123456789abcdefghijklmnopqrs',
  object: 'chat.completion.chunk',
  created: 1,
  model: 'model',
};
export const completionChunk = (delta, reason = null) =>
  data({ ...COMPLETION, choices: [{ index: 0, delta, finish_reason: reason }] });

export const WIRES = {
  wf: {
    start: () => [wfEvent('message_start', {})],
    token: (text) => wfEvent('token', { text }),
    end: (content) => [wfEvent('done', { content })],
  },
  channel: {
    start: () => [frame('turn_start')],
    token: (content) => frame('text', { content }),
    end: () => [frame('flush'), frame('turn_info', { turnCount: 1, maxTurns: 100, tokensUsed: 0 })],
  },
  'ag-ui': {
    start: () => [
      data({ type: 'RUN_STARTED', ...RUN }),
      data({ type: 'TEXT_MESSAGE_START', messageId: 'reply', role: 'assistant' }),
    ],
    token: (delta) => data({ type: 'TEXT_MESSAGE_CONTENT', messageId: 'reply', delta }),
    end: () => [data({ type: 'TEXT_MESSAGE_END', messageId: 'reply' }), data({ type: 'RUN_FINISHED', ...RUN })],
  },
  'ai-sdk': {
    start: () => [data({ type: 'start' }), data({ type: 'start-step' }), data({ type: 'text-start', id: '0' })],
    token: (delta) => data({ type: 'text-delta', id: '0', delta }),
    end: () => [data({ type: 'text-end', id: '0' }), data({ type: 'finish-step' }), data({ type: 'finish' }), DONE],
  },
  openai: {
    start: () => [completionChunk({ role: 'assistant', content: '' })],
    token: (content) => completionChunk({ content }),
    end: () => [completionChunk({}, 'stop'), DONE],
  },
};
