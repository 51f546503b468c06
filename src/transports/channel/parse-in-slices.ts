import { pause } from './pause.js';

const SLICE = 250_000;

/** `JSON.parse`, with a long array of objects read over several tasks so that the page stays responsive. */
export async function parseInSlices(json: string): Promise<unknown> {
  if (!/^\s*\[/.test(json)) return JSON.parse(json);
  const slices: unknown[][] = [];
  const gap = /}\s*,/g;
  let start = json.indexOf('[') + 1;
  for (let size = SLICE; ;) {
    gap.lastIndex = start + size;
    const end = gap.exec(json)?.index;
    if (end === undefined) return ([] as unknown[]).concat(...slices, JSON.parse(`[${json.slice(start)}`));
    try {
      slices.push(JSON.parse(`[${json.slice(start, end + 1)}]`));
      start = gap.lastIndex;
      size = SLICE;
    } catch {
      // That gap was inside an item.
      size = (end - start) * 1.2;
    }
    await pause();
  }
}
