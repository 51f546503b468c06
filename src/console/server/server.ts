import type { ReactiveController } from 'lit';
import { ChatError } from '../../core/chat-error.js';
import type { ChatState, Conversation } from '../../core/state.js';
import type { WfProvider } from '../../elements/provider/provider.js';
import { ChannelRest, serverLacks, sessionPath, type Routes } from '../../transports/channel/rest.js';
import { asText, type Fields } from '../../transports/fields.js';
import { Resource } from './resource.js';
import { confirmed, isRunning, listOf, timeOf, workflowOf } from './shapes.js';
import { Titles } from './titles.js';

/** Processes and workflows send no frames, so they are polled: briskly while one is under way. */
const BUSY_POLL_MS = 1500;
const IDLE_POLLS = 10;

/** What one tab tells the others. */
interface News {
  readonly changed?: string;
  readonly deleted?: string;
}

/** What a console knows of its server's REST side, kept fresh while the console is in the page. */
export class Server implements ReactiveController {
  readonly rest: ChannelRest;
  readonly titles: Titles;
  /** What was typed or queued in each session that the visitor has left. */
  readonly unsent = new Map<string, Conversation>();

  /** Newest first. */
  readonly sessions = this.#resource('/sessions', (answer) =>
    listOf(answer)
      .flatMap(({ id, updatedAt, createdAt }) =>
        asText(id) ? { id: `${id}`, updatedAt: timeOf(updatedAt) ?? timeOf(createdAt) } : [],
      )
      .sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0)),
  );
  readonly channels = this.#resource('/channels', (answer) => listOf(answer.channels ?? answer));
  readonly providers = this.#resource('/model-status', (answer) => listOf(answer.onlineProviders));
  readonly processes = this.#resource('/processes', listOf);
  readonly workflow = this.#resource('/workflows/status', workflowOf);

  #tabs?: BroadcastChannel;
  #timer?: ReturnType<typeof setTimeout>;
  #seen?: ChatState;

  constructor(
    private readonly host: WfProvider,
    readonly address: string,
  ) {
    this.rest = new ChannelRest(host);
    this.titles = new Titles(this.rest, host);
    host.addController(this);
  }

  hostConnected(): void {
    this.#tabs = new BroadcastChannel(`wf-console ${this.address}`);
    this.#tabs.onmessage = ({ data }) => this.#hear(data);
    document.addEventListener('visibilitychange', this.#onVisible);
    this.#poll(1);
  }

  hostDisconnected(): void {
    this.#tabs?.close();
    document.removeEventListener('visibilitychange', this.#onVisible);
    clearTimeout(this.#timer);
    this.#tabs = this.#timer = undefined;
    this.titles.cancel();
  }

  hostUpdated(): void {
    const before = this.#seen;
    const { connection, session, live, messages } = (this.#seen = this.host.chat.getSnapshot());
    if (!before || !this.#tabs) return;
    if (connection === 'open' && before.connection === 'reconnecting') return this.retry();
    if (!session.id || (session.id === before.session.id && (live || messages.at(-1) === before.messages.at(-1))))
      return;
    this.titles.doubt(session.id);
    this.#tabs.postMessage({ changed: session.id } satisfies News);
    const failed = [this.channels, this.providers].filter(({ error }) => error);
    this.#refresh(this.sessions, this.processes, this.workflow, ...failed);
  }

  /** Asks for everything again, even what the server seemed to lack. */
  retry(): void {
    for (const each of [this.sessions, this.channels, this.providers, this.processes, this.workflow])
      void each.refresh();
  }

  async deleteSession(id: string): Promise<void> {
    // First, so that no run is writing to it, and the server has no socket to move.
    this.#leave(id);
    confirmed(await this.rest.send('DELETE', sessionPath(id)));
    this.#tabs?.postMessage({ deleted: id } satisfies News);
    this.#hear({ deleted: id });
    await this.host.saved?.deleteSession(id);
  }

  #hear({ changed, deleted }: News): void {
    if (changed) this.titles.doubt(changed);
    if (deleted) this.#leave(deleted);
    this.#refresh(this.sessions);
  }

  #leave(id: string): void {
    const { chat, saved } = this.host;
    const { id: conversation, session } = chat.getSnapshot();
    if (id !== session.id) return;
    // The saved copy goes too, and deleting it starts a new conversation.
    if (saved) saved.delete(conversation).catch(console.error);
    else chat.clear();
  }

  readonly #onVisible = (): void => {
    if (!document.hidden) this.#refresh(this.sessions, this.processes, this.workflow);
  };

  #refresh(...resources: Resource<unknown>[]): void {
    for (const resource of resources) if (!serverLacks(resource.error)) void resource.refresh();
  }

  #poll(count: number): void {
    const timer = (this.#timer = setTimeout(async () => {
      const { processes, workflow } = this;
      const isDue = (resource: Resource<unknown>, isBusy?: boolean): boolean =>
        !document.hidden && (count % IDLE_POLLS ? !!isBusy : !serverLacks(resource.error));
      await Promise.all([
        isDue(processes, processes.value?.some(isRunning)) && processes.refresh(),
        isDue(workflow, workflow.value?.active) && workflow.refresh(),
      ]);
      if (timer === this.#timer) this.#poll(count + 1);
    }, BUSY_POLL_MS));
  }

  #resource<T>(path: keyof Routes, shape: (answer: Fields) => T): Resource<T> {
    return new Resource(async () => {
      // An empty endpoint would resolve to the page's own origin.
      if (!this.host.endpoint && !this.host.api) throw new ChatError('setup', 'No endpoint is set.');
      return shape(Object(await this.rest.get(path)));
    });
  }
}
