/** The conversation. Everything here is immutable, plain JSON. */

export interface Message {
  readonly id: string;
  /** The id that the server gave it, if any. */
  readonly serverId?: string;
  /** `system` messages travel with the history and are not drawn. */
  readonly role: 'user' | 'assistant' | 'system';
  readonly parts: readonly Part[];
  /** Replies only. `waiting`: the run is over, and a decision on an approval starts the next. */
  readonly status?: 'streaming' | 'waiting' | 'done' | 'stopped' | 'failed';
  readonly usage?: Usage;
  /** Epoch milliseconds, like every time in the model. */
  readonly createdAt?: number;
  /** JSON that only the reply's transport reads, to send back later. */
  readonly wire?: unknown;
}

export interface Usage {
  readonly input: number;
  readonly output: number;
}

export type Part = TextPart | ReasoningPart | ToolPart | SourcePart | AttachmentPart | NoticePart | ErrorPart;

/** A part before the conversation gives it an id. */
export type NewPart<P extends Part = Part> = P extends Part ? Omit<P, 'id'> : never;

interface BasePart {
  /** Unique in the conversation, and stable. */
  readonly id: string;
  /** The transport's name for it, by which later events add to it or replace it. */
  readonly key?: string;
  /** Which call of the model wrote it, counted through the reply. Absent if the transport marks no steps. */
  readonly step?: number;
  /** JSON that only the part's transport reads, to send back later. */
  readonly wire?: unknown;
}

export interface Timed {
  readonly startedAt?: number;
  readonly endedAt?: number;
}

export interface TextPart extends BasePart, Timed {
  readonly type: 'text';
  readonly text: string;
  /** More text may follow. */
  readonly streaming?: boolean;
}

export interface ReasoningPart extends Omit<TextPart, 'type'> {
  readonly type: 'reasoning';
}

export type ToolState =
  | 'preparing' // its arguments are still arriving
  | 'running' // or waiting for its approval
  | 'done'
  | 'failed'
  | 'rejected'
  | 'expired' // nobody answered its approval in time
  | 'skipped' // the run ended before it could start
  | 'unfinished' // the run ended normally and gave no result
  | 'unknown'; // the run was stopped or cut off, and the tool may have run

export interface ToolPart extends BasePart, Timed {
  readonly type: 'tool';
  /** The call's id on the wire. Servers reuse these. */
  readonly callId: string;
  readonly name: string;
  readonly state: ToolState;
  /** The arguments exactly as they came: JSON (cut short while `preparing`), or a server's own summary. */
  readonly argsText: string;
  /** `argsText` parsed, once it is whole JSON. Numbers past 2^53 are rounded here, never in `argsText`. */
  readonly args?: unknown;
  readonly output?: unknown;
  /** The output's exact JSON, present only where `output` had to round a number. */
  readonly outputText?: string;
  readonly error?: string;
  readonly progress?: Progress;
  readonly approval?: Approval;
  readonly diff?: Diff;
  /** What a sub-agent said and did inside this call. */
  readonly parts?: readonly Part[];
}

export interface Progress {
  readonly step?: number;
  readonly total?: number;
  readonly message?: string;
}

export type Decision = (
  { readonly type: 'approve' | 'always' | 'reject' } | { readonly type: 'edit'; readonly argsText: string }
) & { readonly note?: string };

export interface Approval {
  /** The request's own id, not the call's. */
  readonly id: string;
  /** The arguments that were asked for. After an edit, the tool part holds the ones that ran. */
  readonly argsText: string;
  /** The decisions that the transport can carry, and `note` if it can carry one. */
  readonly choices: readonly (Decision['type'] | 'note')[];
  /** `closed`: it ended unanswered. `lost`: the server forgot it and hangs until a reconnect. */
  readonly status: 'open' | 'sending' | 'decided' | 'expired' | 'closed' | 'lost';
  readonly reason?: string;
  /** On the visitor's clock. Only the server decides that time is up. */
  readonly expiresAt?: number;
  readonly decision?: Decision;
  /** Why the last decision did not arrive. */
  readonly error?: string;
}

export interface Diff {
  readonly path: string;
  readonly lines: readonly DiffLine[];
  /** The server left lines out, so counts of changes would mislead. */
  readonly truncated?: boolean;
}

export interface DiffLine {
  readonly kind: 'context' | 'add' | 'del';
  readonly text: string;
  readonly oldLine?: number;
  readonly newLine?: number;
}

export interface SourcePart extends BasePart {
  readonly type: 'source';
  readonly url?: string;
  readonly title?: string;
}

/** A file: `text` holds a text file's content, and `url` anything else (usually a `data:` URL). */
export interface AttachmentPart extends BasePart {
  readonly type: 'attachment';
  readonly name: string;
  readonly mediaType: string;
  readonly url?: string;
  readonly text?: string;
}

export type Attachment = NewPart<AttachmentPart>;

export type NoticeCode =
  'skipped' | 'stepLimit' | 'lengthLimit' | 'filtered' | 'imagesDropped' | 'sessionLost' | 'compressed' | 'stopIgnored';

/** Something worth knowing that is neither the agent's words nor a failure: one of ours (`code`), or a server's `text`. */
export interface NoticePart extends BasePart {
  readonly type: 'notice';
  readonly code?: NoticeCode;
  readonly text?: string;
  readonly level?: 'info' | 'warn' | 'error' | 'success';
}

export type ErrorCode =
  | 'setup' // the page and the server do not fit together; the message tells the developer how
  | 'notConfigured' // the server has no working model key
  | 'unauthorized'
  | 'network'
  | 'cutOff'
  | 'timeout'
  | 'rateLimited'
  | 'contextLength'
  | 'tooLarge'
  | 'refused' // the same request would fail again
  | 'server';

export interface ErrorPart extends BasePart {
  readonly type: 'error';
  readonly code: ErrorCode;
  /** The cause, in the server's words or ours. */
  readonly message?: string;
  /** No Retry before this time. */
  readonly retryAt?: number;
}

/** What the visitor has written, before it is a message. */
export interface Draft {
  readonly text: string;
  readonly attachments: readonly Attachment[];
}

export interface QueuedMessage extends Draft {
  readonly id: string;
  /** It waits for the visitor, not for the run, because that run was stopped or failed. */
  readonly held?: boolean;
}
