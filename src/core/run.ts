import type { Decision, Message } from './model.js';

/** The work that writes the live reply. It is plain JSON, and is saved with the reply. */
export interface Run {
  /**
   * - `streaming`: this page is reading it.
   * - `waiting`: the server is idle until the requests are answered.
   * - `continuing`: the answers are on their way to the server.
   * - `detached`: no page is reading it, but it may be going on, and can be resumed.
   */
  readonly status: 'streaming' | 'waiting' | 'continuing' | 'detached';
  /** Another tab owns it. This one shows it, and hands the visitor's answers and Stop to the owner. */
  readonly isElsewhere?: boolean;
  /** What the agent has asked for, until the server has the answer. */
  readonly requests: readonly RunRequest[];
  /** The step that new parts belong to, if the transport marks steps. */
  readonly step?: number;
  /** The reply as it stood when the latest stream began, and so what a replay starts from. Absent if it was empty. */
  readonly checkpoint?: Message;
  /** The reply as a replay has rebuilt it so far. It takes the live reply's place once it has caught up. */
  readonly replay?: Message;
  /** For Retry, Regenerate or an edit: the head to return to if the attempt gives nothing. */
  readonly previousHeadId?: string;
}

export interface RunRequest {
  readonly type: 'approval';
  readonly id: string;
  /** Set while the answer waits for the others, on a protocol that sends them all together. */
  readonly answer?: Decision;
}
