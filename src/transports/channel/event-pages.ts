import type { Fields } from '../fields.js';
import type { ChannelRest } from './rest.js';

/** Every delta is one event, so this is a few replies. */
const FIRST_LIMIT = 2000;
/** The most requests that one page takes from a server that caps `limit`. */
const MAX_REQUESTS = 10;
/** The least that any server gives when it has more. */
const SPEC_LIMIT = 50;
const PAST_THE_END = 1_000_000_000;

export interface Page {
  /** Oldest first. */
  readonly events: Fields[];
  /** Fetches the events just before these. Absent at the start of the session. */
  readonly older?: () => Promise<Page>;
}

type Fetch = (limit: number, offset?: number) => Promise<Fields[]>;

const MARKS = ['type', 'content', 'timestamp', 'id'];
const alike = (a: Fields = {}, b: Fields = {}): boolean =>
  MARKS.every((key) => a[key] === b[key] || typeof a[key] === 'object');

/** A session's newest events, however its server pages them. */
export async function newestPage(rest: ChannelRest, session: string): Promise<Page> {
  const fetch: Fetch = (limit, offset) => rest.events(session, limit, offset);
  const first = await fetch(FIRST_LIMIT);
  if (first.length < SPEC_LIMIT) return { events: first };

  const [beyond, [single]] = await Promise.all([fetch(1, PAST_THE_END), fetch(1)]);
  if (beyond.length) return tailPage(fetch, first, first.length, FIRST_LIMIT);
  if (alike(single, first[0])) return pageBefore(fetch, await countEvents(fetch, first.length), first.length);

  // `offset` counts back from the newest.
  const tail: Fetch = async (limit) => {
    let events: Fields[] = [];
    for (let page = first; page.length && events.length < limit; events = page.concat(events)) {
      page = await fetch(limit - events.length, events.length);
    }
    return events;
  };
  return tailPage(tail, first, first.length, first.length);
}

/** For servers that give the last `limit` events: the page is the first `count` of `window`. */
function tailPage(tail: Fetch, window: Fields[], count: number, limit: number): Page {
  const events = window.slice(0, count);
  if (window.length < limit || window[0]?.type === 'session_start') return { events };
  const older = async (): Promise<Page> => {
    for (let more = limit * 4; ; more *= 4) {
      const wider = await tail(more);
      // New events may have come since, so what is already shown has to be found.
      let at = wider.length - window.length;
      while (at >= 0 && !window.every((event, index) => alike(event, wider[at + index]))) at--;
      if (at >= 0) return tailPage(tail, wider, at, more);
      if (wider.length < more) return { events: [] };
    }
  };
  return { events, older };
}

/** For servers whose `offset` counts from the oldest, and that give at most `size` events at a time. */
async function pageBefore(fetch: Fetch, end: number, size: number): Promise<Page> {
  const start = Math.max(0, end - Math.min(FIRST_LIMIT, size * MAX_REQUESTS));
  const requests = [];
  for (let offset = start; offset < end; offset += size) requests.push(fetch(Math.min(size, end - offset), offset));
  const events = (await Promise.all(requests)).flat();
  return start ? { events, older: () => pageBefore(fetch, start, size) } : { events };
}

/** No route gives the count, so it is found by doubling and then halving. */
async function countEvents(fetch: Fetch, size: number): Promise<number> {
  let [least, most] = [size, PAST_THE_END];
  while (least < most) {
    const offset = most === PAST_THE_END ? least * 2 - size : Math.floor((least + most) / 2);
    const { length } = await fetch(size, offset);
    if (length && length < size) return offset + length;
    if (length) least = offset + length;
    else most = offset;
  }
  return least;
}
