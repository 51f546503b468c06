import { sleep } from '../timers.js';

/** In characters. */
const SLICE_LENGTH = 250_000;
const RETRY_GROWTH = 1.2;

/** `JSON.parse`, with a long array of objects read over several tasks so that the page stays responsive. */
export async function parseInSlices(json: string): Promise<unknown> {
  const isArray = /^\s*\[/.test(json);
  if (!isArray) return JSON.parse(json);
  const slices: unknown[][] = [];
  const objectEnd = /}\s*,/g;
  let start = json.indexOf('[') + 1;
  let size = SLICE_LENGTH;
  while (true) {
    objectEnd.lastIndex = start + size;
    const end = objectEnd.exec(json)?.index;
    if (end === undefined) break;
    try {
      slices.push(JSON.parse(`[${json.slice(start, end + 1)}]`));
      start = objectEnd.lastIndex;
      size = SLICE_LENGTH;
    } catch {
      // That brace was inside an item, so the next attempt looks further on.
      size = (end - start) * RETRY_GROWTH;
    }
    await sleep();
  }
  const lastSlice: unknown[] = JSON.parse(`[${json.slice(start)}`);
  return ([] as unknown[]).concat(...slices, lastSlice);
}
