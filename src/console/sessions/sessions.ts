import type { ReactiveController } from 'lit';
import type { ChatController } from '../../core/controller.js';
import type { ChatState, Conversation } from '../../core/state.js';
import type { WfProvider } from '../../elements/provider/provider.js';
import { Conversations, type Note } from '../../storage/conversations.js';
import { sessionPath } from '../../transports/channel/rest.js';
import { throwIfRefused } from '../server/parse.js';
import type { Server } from '../server/server.js';
import { hasSessionActivity } from '../server/session-activity.js';
import { titleFromTranscript, Titles } from './titles.js';

export interface SessionsOptions {
  readonly server: Server;
  /** Tabs that use the same name keep their lists in step. */
  readonly channelName: string;
  /** Called when the server answers `open()` with another session. */
  onNotResumed(): void;
}

/** The conversations that a channel server keeps, with their titles. */
export class Sessions extends Conversations implements ReactiveController {
  readonly titles: Titles;
  /** The session that the visitor chose, until the server has answered. */
  #openingId?: string;
  #lastState?: ChatState;

  constructor(
    private readonly host: WfProvider,
    private readonly options: SessionsOptions,
  ) {
    super(host.chat, options.channelName);
    const { server } = options;
    this.titles = new Titles(server.rest, () => host.requestUpdate());
    this.addEventListener('change', () => server.refreshSupported(server.sessions));
    host.addController(this);
  }

  /** Without an id or the server's list, there is no way back to the session on show. */
  override get isFailing(): boolean {
    return !this.idOf(this.chat.getSnapshot()) || !this.options.server.sessions.value;
  }

  get currentTitle(): string {
    const state = this.chat.getSnapshot();
    return this.titles.cached(state.session.id ?? '') || titleFromTranscript(state);
  }

  isFor(chat: ChatController): boolean {
    return chat === this.chat;
  }

  hostConnected(): void {
    this.start();
  }

  hostDisconnected(): void {
    this.close();
    this.titles.cancelQueued();
  }

  hostUpdated(): void {
    const before = this.#lastState;
    const state = this.chat.getSnapshot();
    this.#lastState = state;
    const { id } = state.session;
    if (this.#openingId && state.connection === 'open') {
      if (id !== this.#openingId) this.options.onNotResumed();
      this.#openingId = undefined;
    }
    // Its title may have been asked for before the server had its first message.
    if (before?.session.id && before.session.id !== id) this.titles.invalidate(before.session.id);
    if (id && before && hasSessionActivity(before, state)) {
      this.titles.invalidate(id);
      this.say({ says: 'changed', id });
    }
  }

  create(): void {
    this.#openingId = undefined;
    this.host.clear();
  }

  override async open(id: string): Promise<void> {
    if (id === this.idOf(this.chat.getSnapshot())) return;
    await super.open(id);
    this.#openingId = id;
  }

  /** Deletes the saved copies of the session too. */
  override async delete(id: string): Promise<void> {
    await super.delete(id);
    await this.host.saved?.deleteSession(id);
  }

  protected idOf({ session }: ChatState): string | undefined {
    return session.id;
  }

  /** The transport fetches the messages once it is on the session. */
  protected read(id: string): Conversation {
    return { session: { id } };
  }

  protected async remove(id: string): Promise<void> {
    throwIfRefused(await this.options.server.rest.send('DELETE', sessionPath(id)));
  }

  protected override hear(note: Note): void {
    this.titles.invalidate(note.id);
    super.hear(note);
  }
}
