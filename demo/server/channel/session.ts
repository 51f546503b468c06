import type { ChatMessage } from '../models/model.js';

export type Mode = 'normal' | 'precise';

/** A conversation that the server keeps. */
export class Session {
  readonly id = `webui-${crypto.randomUUID()}`;
  readonly createdAt = new Date().toISOString();
  updatedAt = this.createdAt;
  mode: Mode = 'normal';
  /** What the model is sent. */
  readonly messages: ChatMessage[] = [];
  /** What GET /sessions/:id/events pages through. */
  readonly events: object[] = [];
  /** The tools that the user answered "always" for. */
  readonly allowed = new Set<string>();
  running = false;
  /** Its page was closed or reloaded before anything happened in it. Such sessions would only fill the list. */
  isAbandoned = false;

  constructor() {
    this.store('session_start', { session_id: this.id });
  }

  store(type: string, fields: object): void {
    this.isAbandoned = false;
    this.updatedAt = new Date().toISOString();
    this.events.push({ type, ...fields, timestamp: this.updatedAt });
  }
}

export function addSession(sessions: Map<string, Session>): Session {
  const session = new Session();
  sessions.set(session.id, session);
  return session;
}
