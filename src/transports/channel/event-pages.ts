import type { Fields } from '../fields.js';
import type { ChannelRest } from './rest.js';

/** Every delta is one event, so this is a few replies. */
const FIRST_LIMIT = 2000;
/** The most requests that one page takes from a server that caps `limit`. */
const MAX_REQUESTS = 10;
/** The least that any server gives when it has more. */
const SPEC_LIMIT = 50;
/** An offset that no session reaches. */
const PAST_THE_END = 1_000_000_000;

/** How much `limit` grows for each older page, on servers that ignore `offset`. */
const LIMIT_GROWTH = 4;

export interface Page {
  /** Oldest first. */
  readonly events: Fields[];
  /** Fetches the events just before these. Absent at the start of the session. */
  readonly older?: () => Promise<Page>;
}

type FetchEvents = (limit: number, offset?: number) => Promise<Fields[]>;

/** Events have no id of their own, so they are compared by these fields. */
const IDENTIFYING_FIELDS = ['type', 'content', 'timestamp', 'id'];

const isSameEvent = (a: Fields = {}, b: Fields = {}): boolean =>
  IDENTIFYING_FIELDS.every((key) => a[key] === b[key] || typeof a[key] === 'object');

/** A session's newest events, however its server pages them. */
export async function newestPage(rest: ChannelRest, session: string): Promise<Page> {
  const fetch: FetchEvents = (limit, offset) => rest.events(session, limit, offset);
  const first = await fetch(FIRST_LIMIT);
  if (first.length < SPEC_LIMIT) return { events: first };

  const [pastTheEnd, [atOffsetZero]] = await Promise.all([fetch(1, PAST_THE_END), fetch(1)]);
  const ignoresOffset = pastTheEnd.length > 0;
  if (ignoresOffset) return tailPage(fetch, first, first.length, FIRST_LIMIT);
  const countsFromOldest = isSameEvent(atOffsetZero, first[0]);
  if (countsFromOldest) return pageBefore(fetch, await countEvents(fetch, first.length), first.length);
  return tailPage((limit) => fetchBackwards(fetch, limit), first, first.length, first.length);
}

/** The last `limit` events, from a server whose `offset` counts back from the newest. */
async function fetchBackwards(fetch: FetchEvents, limit: number): Promise<Fields[]> {
  let events: Fields[] = [];
  while (events.length < limit) {
    const page = await fetch(limit - events.length, events.length);
    if (!page.length) break;
    events = page.concat(events);
  }
  return events;
}

/**
 * For servers that give the last `limit` events. `tail` is the answer for `limit`, and its first `count` events are
 * the ones that no newer page has.
 */
function tailPage(fetchTail: FetchEvents, tail: Fields[], count: number, limit: number): Page {
  const events = tail.slice(0, count);
  const reachesStart = tail.length < limit || tail[0]?.type === 'session_start';
  if (reachesStart) return { events };
  const older = async (): Promise<Page> => {
    for (let largerLimit = limit * LIMIT_GROWTH; ; largerLimit *= LIMIT_GROWTH) {
      const longerTail = await fetchTail(largerLimit);
      // New events may have come since, so what is already shown has to be found.
      const shownFrom = lastIndexOfSequence(longerTail, tail);
      if (shownFrom >= 0) return tailPage(fetchTail, longerTail, shownFrom, largerLimit);
      if (longerTail.length < largerLimit) return { events: [] };
    }
  };
  return { events, older };
}

function lastIndexOfSequence(events: Fields[], sequence: Fields[]): number {
  for (let start = events.length - sequence.length; start >= 0; start--) {
    if (sequence.every((event, index) => isSameEvent(event, events[start + index]))) return start;
  }
  return -1;
}

/** For servers whose `offset` counts from the oldest, and that give at most `size` events at a time. */
async function pageBefore(fetch: FetchEvents, end: number, size: number): Promise<Page> {
  const start = Math.max(0, end - Math.min(FIRST_LIMIT, size * MAX_REQUESTS));
  const requests = [];
  for (let offset = start; offset < end; offset += size) requests.push(fetch(Math.min(size, end - offset), offset));
  const events = (await Promise.all(requests)).flat();
  return start > 0 ? { events, older: () => pageBefore(fetch, start, size) } : { events };
}

/** No route gives the count, so it is found by doubling and then halving. */
async function countEvents(fetch: FetchEvents, size: number): Promise<number> {
  let least = size;
  let most = PAST_THE_END;
  while (least < most) {
    const offset = most === PAST_THE_END ? least * 2 - size : Math.floor((least + most) / 2);
    const { length } = await fetch(size, offset);
    if (length && length < size) return offset + length;
    if (length) least = offset + length;
    else most = offset;
  }
  return least;
}
