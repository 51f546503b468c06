/** The longest event or frame, in characters. */
export const MAX_EVENT = 16_000_000;

export const EVENT_TOO_LARGE = 'The server sent an event past the limit of 16 MB.';

/** The default for `maxRequestBytes`. */
export const MAX_REQUEST_BYTES = 8_000_000;
