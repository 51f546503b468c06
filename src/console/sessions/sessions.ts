import type { ReactiveController } from 'lit';
import type { ChatState, Conversation } from '../../core/state.js';
import type { WfProvider } from '../../elements/provider/provider.js';
import { sessionPath } from '../../transports/channel/rest.js';
import { throwIfRefused } from '../server/parse.js';
import type { Server } from '../server/server.js';
import { hasSessionActivity } from '../server/session-activity.js';
import { titleFromTranscript, Titles } from './titles.js';

/** What one tab tells the others. Each field is a session's id. */
interface TabMessage {
  readonly changed?: string;
  readonly deleted?: string;
}

export interface SessionsOptions {
  readonly server: Server;
  /** Tabs that use the same name keep their lists in step. */
  readonly channelName: string;
  /** Called when the server answers `open()` with another session. */
  onNotResumed(): void;
}

/** Opens, creates and deletes one server's sessions, and keeps their titles and unsent drafts. */
export class Sessions implements ReactiveController {
  readonly titles: Titles;
  /** The draft and the queue of each session that the visitor has left. */
  readonly #unsent = new Map<string, Conversation>();
  /** The session that the visitor chose, until the server has answered. */
  #openingId?: string;
  #otherTabs?: BroadcastChannel;
  #lastState?: ChatState;

  constructor(
    private readonly host: WfProvider,
    private readonly options: SessionsOptions,
  ) {
    this.titles = new Titles(options.server.rest, () => host.requestUpdate());
    host.addController(this);
  }

  get currentTitle(): string {
    const state = this.host.chat.getSnapshot();
    return this.titles.cached(state.session.id ?? '') || titleFromTranscript(state);
  }

  hostConnected(): void {
    this.#otherTabs = new BroadcastChannel(this.options.channelName);
    this.#otherTabs.onmessage = ({ data }) => this.#apply(data);
  }

  hostDisconnected(): void {
    this.#otherTabs?.close();
    this.#otherTabs = undefined;
    this.titles.cancelQueued();
  }

  hostUpdated(): void {
    const before = this.#lastState;
    const state = this.host.chat.getSnapshot();
    this.#lastState = state;
    const { id } = state.session;
    if (this.#openingId && state.connection === 'open') {
      if (id !== this.#openingId) this.options.onNotResumed();
      this.#openingId = undefined;
    }
    if (id && before && hasSessionActivity(before, state)) {
      this.titles.invalidate(id);
      this.#broadcast({ changed: id });
    }
  }

  create(): void {
    this.#openingId = undefined;
    this.host.clear();
  }

  open(id: string): void {
    const { controller } = this.host;
    const { session, draft, queue } = controller.getSnapshot();
    if (id === session.id) return;
    if (session.id) this.#unsent.set(session.id, { draft, queue });
    // What was written before there was any session moves to the chosen one.
    const unsent = session.id ? this.#unsent.get(id) : { draft, queue };
    controller.open({ ...unsent, session: { id } });
    this.#unsent.delete(id);
    this.#openingId = id;
  }

  async delete(id: string): Promise<void> {
    // Leave first, so that no run is writing to the session and no socket is attached to it.
    this.#leaveIfCurrent(id);
    throwIfRefused(await this.options.server.rest.send('DELETE', sessionPath(id)));
    this.#broadcast({ deleted: id });
    this.#apply({ deleted: id });
    await this.host.saved?.deleteSession(id);
  }

  #broadcast(message: TabMessage): void {
    this.#otherTabs?.postMessage(message);
  }

  #apply({ changed, deleted }: TabMessage): void {
    const { server } = this.options;
    if (changed) this.titles.invalidate(changed);
    if (deleted) this.#leaveIfCurrent(deleted);
    server.refreshSupported(server.sessions);
  }

  #leaveIfCurrent(id: string): void {
    const { chat, saved } = this.host;
    const { id: conversationId, session } = chat.getSnapshot();
    if (id !== session.id) return;
    // Deleting the saved copy also starts a new conversation.
    if (saved) saved.delete(conversationId).catch(console.error);
    else chat.clear();
  }
}
