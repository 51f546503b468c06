/** Without Web Locks, a holder has this long to object. */
const OBJECTION_MS = 400;
/** A holder that has been heard from may only be busy, so it can miss this many questions in a row. */
const MISSES_ALLOWED = 5;
/** After a release, one whole question must go unanswered, beyond the one under way. */
const SILENCES_AFTER_RELEASE = 2;

export interface LockOptions {
  /** Releases the lock, or gives up waiting for it. */
  readonly signal: AbortSignal;
  /** No other tab can know the name yet. */
  readonly isNew: boolean;
  onBusy(): void;
  onGranted(): void;
}

/** Takes a lock that one tab holds at a time, waiting for it if need be. A tab that closes or crashes releases it. */
export function requestLock(name: string, options: LockOptions): void {
  // Plain `http:` pages have no Web Locks.
  const request = globalThis.navigator?.locks ? requestWebLock : requestByBroadcast;
  request(name, options).catch((error) => {
    if (options.signal.aborted) return;
    console.error(error);
    // A page that is refused locks, such as a sandboxed frame, shares nothing with other tabs.
    options.onGranted();
  });
}

const whenAborted = (signal: AbortSignal): Promise<unknown> =>
  new Promise((resolve) => signal.addEventListener('abort', resolve));

async function requestWebLock(name: string, { signal, onBusy, onGranted }: LockOptions): Promise<void> {
  const hold = async (): Promise<void> => {
    if (signal.aborted) return;
    const released = whenAborted(signal);
    onGranted();
    await released;
  };
  await navigator.locks.request(name, { ifAvailable: true }, (lock) => {
    if (lock) return hold();
    onBusy();
    return navigator.locks.request(name, { signal }, hold);
  });
}

/** A tab says that it `wants` the lock, and takes it unless another says that it `holds` it, or wants it more. */
async function requestByBroadcast(name: string, { signal, isNew, onBusy, onGranted }: LockOptions): Promise<void> {
  const channel = new BroadcastChannel(name);
  const rank = Math.random();
  let isHeld = isNew;
  let silencesNeeded = 1;
  const say = (says: 'wants' | 'holds' | 'releases'): void => channel.postMessage({ says, rank });

  channel.onmessage = ({ data }) => {
    if (isHeld) {
      if (data.says === 'wants') say('holds');
    } else if (data.says === 'holds') {
      silencesNeeded = MISSES_ALLOWED + 1;
      onBusy();
    } else if (data.says === 'releases') {
      silencesNeeded = SILENCES_AFTER_RELEASE;
    } else if (data.rank > rank) {
      // One more, so that the tab with the higher rank gets there first.
      silencesNeeded = Math.max(silencesNeeded, SILENCES_AFTER_RELEASE + 1);
    }
  };
  signal.addEventListener('abort', () => {
    if (isHeld) say('releases');
    channel.close();
  });

  while (!isHeld) {
    say('wants');
    await new Promise((resolve) => setTimeout(resolve, OBJECTION_MS));
    if (signal.aborted) return;
    silencesNeeded--;
    isHeld = silencesNeeded === 0;
  }
  say('holds');
  onGranted();
}
