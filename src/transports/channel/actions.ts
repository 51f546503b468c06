import { ChatError } from '../../core/chat-error.js';
import type { Action, Link } from '../../core/transport.js';
import type { Fields } from '../fields.js';
import type { Commands } from './commands.js';
import { serverLacks, type ChannelRest } from './rest.js';

/** Which kind of server this is. It is unknown where REST cannot be reached. */
type Dialect = 'spec' | 'early' | 'late';

/** Changes of mode, model and files, each reported only as the server confirms it. */
export class Actions {
  #dialect?: Promise<Dialect | undefined>;

  constructor(
    private readonly link: Link,
    private readonly rest: ChannelRest,
    private readonly commands: Commands,
    private readonly write: (frame: object) => void,
  ) {}

  /** Finds out what the server can do, from the routes that it has. */
  discover(): Promise<Dialect | undefined> {
    return (this.#dialect ??= this.#probe().then((dialect) => {
      if (dialect === 'late') this.markLate();
      if (dialect === 'spec') this.link.emit({ type: 'capabilities', capabilities: { rollback: true } });
      return dialect;
    }));
  }

  /** The server did something that only late ones do. */
  markLate(): void {
    this.#dialect = Promise.resolve('late');
    this.link.emit({ type: 'capabilities', capabilities: { switchModel: true, rollback: true } });
  }

  async perform(action: Exclude<Action, { type: 'reconnect' }>): Promise<void> {
    if (action.type === 'mode') {
      const answer = await this.#ask(
        { type: 'set_mode', mode: action.mode },
        'status',
        'session_switched',
        'connected',
      );
      if (!answer.mode) this.link.emit({ type: 'session', session: { mode: action.mode } });
      return;
    }
    const dialect = await this.discover();
    if (action.type === 'rollback') {
      if (dialect === 'spec' || dialect === 'early') await this.#rollBackByRest(action.turn);
      else await this.#ask({ type: 'rollback', toTurnId: action.turn }, 'status');
      return;
    }
    const { provider, model } = action;
    if (provider && (!model || provider !== this.link.getSnapshot().session.provider)) {
      await this.#ask({ type: 'switch_provider', provider }, 'model_status');
    }
    if (model) await this.#ask({ type: 'switch_model', provider, model }, 'model_status');
  }

  #ask(frame: object, ...answers: string[]): Promise<Fields> {
    return this.commands.expect(answers, () => this.write(frame));
  }

  /** Real servers answer this route with 200 and do nothing, so only the turns on offer tell. */
  async #rollBackByRest(turn: number): Promise<void> {
    const undone = async (): Promise<number> =>
      (await this.rest.get('/rollback/status')).turns.filter((other) => other >= turn).length;
    const turns = await undone();
    if (!turns) throw new ChatError('refused', `The server cannot roll back to turn ${turn}.`);
    await this.rest.send('POST', '/rollback', { turns });
    if ((await undone()) >= turns) throw new ChatError('refused', 'The server did not roll back.');
  }

  async #probe(): Promise<Dialect | undefined> {
    const routes = [
      ['/model-status', 'late'],
      ['/channels', 'spec'],
    ] as const;
    for (const [route, dialect] of routes) {
      try {
        await this.rest.get(route);
        return dialect;
      } catch (error) {
        if (!serverLacks(error)) return undefined;
      }
    }
    return this.rest.get('/health').then(
      () => 'early',
      () => undefined,
    );
  }
}
