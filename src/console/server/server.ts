import type { ReactiveController } from 'lit';
import { ChatError } from '../../core/chat-error.js';
import type { ChatState } from '../../core/state.js';
import type { WfProvider } from '../../elements/provider/provider.js';
import { ChannelRest, serverLacks, type Routes } from '../../transports/channel/rest.js';
import type { Fields } from '../../transports/fields.js';
import { isRunning, parseList, parseSessions, parseWorkflow } from './parse.js';
import { Resource } from './resource.js';
import { hasSessionActivity } from './session-activity.js';

/** The socket says nothing of processes and workflows, so they are polled: at every tick while one is under way. */
const POLL_TICK_MS = 1500;
const TICKS_PER_IDLE_POLL = 10;

/** A cache of the server's REST routes, kept fresh while the console is in the page. */
export class Server implements ReactiveController {
  readonly rest: ChannelRest;

  readonly sessions = this.#resource('/sessions', parseSessions);
  readonly channels = this.#resource('/channels', (answer) => parseList(answer.channels ?? answer));
  readonly providers = this.#resource('/model-status', (answer) => parseList(answer.onlineProviders));
  readonly processes = this.#resource('/processes', parseList);
  readonly workflow = this.#resource('/workflows/status', parseWorkflow);

  #pollTimer?: ReturnType<typeof setTimeout>;
  #lastState?: ChatState;

  constructor(private readonly host: WfProvider) {
    this.rest = new ChannelRest(host);
    host.addController(this);
  }

  hostConnected(): void {
    document.addEventListener('visibilitychange', this.#onVisibilityChange);
    this.#schedulePoll(1);
  }

  hostDisconnected(): void {
    document.removeEventListener('visibilitychange', this.#onVisibilityChange);
    clearTimeout(this.#pollTimer);
    this.#pollTimer = undefined;
  }

  hostUpdated(): void {
    const before = this.#lastState;
    const state = this.host.chat.getSnapshot();
    this.#lastState = state;
    if (!before || !this.host.isConnected) return;
    const hasReconnected = before.connection === 'reconnecting' && state.connection === 'open';
    if (hasReconnected) {
      this.refreshAll();
    } else if (hasSessionActivity(before, state)) {
      const failed = [this.channels, this.providers].filter(({ error }) => error);
      this.refreshSupported(this.sessions, this.processes, this.workflow, ...failed);
    }
  }

  /** Fetches every route again, even those that the server seemed to lack. */
  refreshAll(): void {
    for (const resource of [this.sessions, this.channels, this.providers, this.processes, this.workflow]) {
      void resource.refresh();
    }
  }

  /** Fetches these again, except those that the server lacks. */
  refreshSupported(...resources: Resource<unknown>[]): void {
    for (const resource of resources) {
      if (!serverLacks(resource.error)) void resource.refresh();
    }
  }

  readonly #onVisibilityChange = (): void => {
    if (!document.hidden) this.refreshSupported(this.sessions, this.processes, this.workflow);
  };

  #schedulePoll(tick: number): void {
    const timer = setTimeout(async () => {
      await Promise.all(this.#dueAt(tick).map((resource) => resource.refresh()));
      // The console may have left the page during the requests.
      if (timer === this.#pollTimer) this.#schedulePoll(tick + 1);
    }, POLL_TICK_MS);
    this.#pollTimer = timer;
  }

  #dueAt(tick: number): Resource<unknown>[] {
    if (document.hidden) return [];
    const { processes, workflow } = this;
    if (tick % TICKS_PER_IDLE_POLL === 0) return [processes, workflow].filter(({ error }) => !serverLacks(error));
    const busy: Resource<unknown>[] = [];
    if (processes.value?.some(isRunning)) busy.push(processes);
    if (workflow.value?.active) busy.push(workflow);
    return busy;
  }

  #resource<T>(path: keyof Routes, parse: (answer: Fields) => T): Resource<T> {
    return new Resource(async () => {
      // An empty endpoint would resolve to the page's own origin.
      if (!this.host.endpoint && !this.host.api) throw new ChatError('setup', 'No endpoint is set.');
      return parse(Object(await this.rest.get(path)));
    });
  }
}
