// An agent's replies, as cues for a `Script`: chunks of an AI SDK stream, each with the time at which it is due.
import { END, times, writer } from './workloads.js';

export const QUESTION = 'Where is my package?';
export const FIRST_WORD = 'Certainly';

/** 40 calls a second. */
export const CALL_MS = 25;
const CALLS_PER_REMARK = 5;
const ANSWER_MS = 500;
const APPROVAL_AT_MS = 2000;

const SHOP = 'order invoice parcel refund address account balance courier depot ledger receipt supplier'.split(' ');

const split = (text, length) => text.match(new RegExp(`.{1,${length}}`, 'gs'));

const step = (...chunks) => [{ type: 'start-step' }, ...chunks, { type: 'finish-step' }];

const textChunks = (id, deltas) => [
  { type: 'text-start', id },
  ...deltas.map((delta) => ({ type: 'text-delta', id, delta })),
  { type: 'text-end', id },
];

function callChunks(toolCallId, input) {
  const toolName = 'search_orders';
  const deltas = split(JSON.stringify(input), 20);
  return [
    { type: 'tool-input-start', toolCallId, toolName },
    ...deltas.map((inputTextDelta) => ({ type: 'tool-input-delta', toolCallId, inputTextDelta })),
    { type: 'tool-input-available', toolCallId, toolName, input },
  ];
}

/** Cues that send `chunks` evenly over `forMs`. */
const spread = (chunks, fromMs, forMs = 0) =>
  chunks.map((chunk, index) => ({ atMs: fromMs + (forMs * index) / chunks.length, chunk }));

/** `calls` searches that each find ten rows, with a remark after every fifth, and then an answer of 1 kB. */
export function agentRun(calls, seed) {
  const { words } = writer(seed, { vocabulary: SHOP });

  function search(page) {
    const toolCallId = `call-${page}`;
    const output = { rows: times(10, (id) => ({ id, title: words(3), note: words(7) })) };
    const remark = textChunks(`text-${page}`, [`Checked ${page} so far, `, `${words(6)}.`]);
    return step(
      ...callChunks(toolCallId, { query: words(5), page }),
      { type: 'tool-output-available', toolCallId, output },
      ...(page % CALLS_PER_REMARK === 0 ? remark : []),
    );
  }

  const searching = times(calls, (index) => spread(search(index + 1), index * CALL_MS, CALL_MS)).flat();
  const list = times(5, () => `- **${words(1)}** ${words(8)}`).join('\n');
  const answer = ['## Summary', `${words(45)}.`, list, `${words(35)} \`${words(1)}\` ${END}.`].join('\n\n');
  const answering = spread(step(...textChunks('answer', split(answer, 16))), calls * CALL_MS, ANSWER_MS);
  return { cues: [...searching, ...answering], answer };
}

/** A bold word at once, and later a call that needs approval. */
export function approvalRun() {
  const request = { type: 'tool-approval-request', toolCallId: 'call', approvalId: 'ask' };
  return [
    ...spread(step(...textChunks('text', [`**${FIRST_WORD}**, I will look it up.`])), 0),
    ...spread(step(...callChunks('call', { id: 7 }), request), APPROVAL_AT_MS),
  ];
}
