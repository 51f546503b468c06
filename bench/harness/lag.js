import { visibleSource } from '../workloads.js';

const LETTER = /[\p{L}\p{N}]/gu;
/** Enough letters to tell one place in a reply from any other near it. */
const CONTEXT = 40;

/**
 * From the page's notes of how the reply ended at each change: how often it changed, and the longest that any letter
 * took from the server to a frame.
 */
export function measureLag(reply, updates) {
  const letters = [...visibleSource(reply.text).matchAll(LETTER)];
  const source = letters.map(([letter]) => letter).join('');
  let shown = 0;
  let lag = 0;
  for (const { at, tail } of updates) {
    const end = (tail.match(LETTER) ?? []).slice(-CONTEXT).join('');
    const found = source.indexOf(end, shown - end.length);
    // A tail that cannot be placed shows nothing new, so its letters go on waiting.
    if (found < 0 || found + end.length <= shown) continue;
    lag = Math.max(lag, at - reply.sentAt(letters[shown].index));
    shown = found + end.length;
  }
  if (shown < source.length) throw new Error('The end of the reply was never seen.');
  return { lag, rate: ((updates.length - 1) * 1000) / (updates.at(-1).at - updates[0].at) };
}
