// What a page and the worker say to each other. Each request has a port of its own.

/** Whose runs these are. */
export interface Owner {
  readonly key: string | undefined;
  /** The endpoint's URL without its query, where a token may differ from page to page. */
  readonly endpoint: string;
}

export interface RunName extends Owner {
  readonly conversation: string;
}

/** The first message on a port. Each kind also does what `claim` does. */
export type Command =
  /** Drops the endpoint's runs under other keys, except those that a page is reading. */
  | { readonly type: 'claim'; readonly name: Owner }
  | { readonly type: 'start'; readonly name: RunName; readonly url: string; readonly init: RequestInit }
  | { readonly type: 'replay' | 'stop'; readonly name: RunName };

/** A reader's last message. If it was the only one, `leave` holds the run for the next page, and `finish` drops it. */
export interface Farewell {
  readonly type: 'leave' | 'finish';
}

export type Answer =
  | { readonly type: 'head'; readonly status: number; readonly headers: [string, string][]; readonly at: number }
  | { readonly type: 'chunk'; readonly bytes: Uint8Array }
  | { readonly type: 'end' }
  | { readonly type: 'error'; readonly message: string }
  | { readonly type: 'nothing-held' };
