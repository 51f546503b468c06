import { ChatError } from '../../core/chat-error.js';
import type { Action, Link } from '../../core/transport.js';
import type { Fields } from '../fields.js';
import type { Commands } from './commands.js';
import { serverLacks, type ChannelRest } from './rest.js';

/**
 * Which kind of server this is: one built from the design document (`spec`), Hyacinth at commit 1ddd5e10 (`basic`), or
 * Hyacinth at 0bc577e0 (`extended`), which adds frames to roll back and to switch session or model.
 */
type Dialect = 'spec' | 'basic' | 'extended';

/** The first of these routes that a server has tells its dialect. */
const PROBES = [
  ['/model-status', 'extended'],
  ['/channels', 'spec'],
  ['/health', 'basic'],
] as const;

/** Changes of mode, model and files, each reported only as the server confirms it. */
export class Actions {
  #dialect?: Promise<Dialect | undefined>;

  constructor(
    private readonly link: Link,
    private readonly rest: ChannelRest,
    private readonly commands: Commands,
    private readonly write: (frame: object) => void,
  ) {}

  /** Finds out what the server can do. Resolves to undefined where REST cannot be reached. */
  discover(): Promise<Dialect | undefined> {
    this.#dialect ??= this.#probe().then((dialect) => {
      if (dialect === 'extended') this.markExtended();
      if (dialect === 'spec') this.link.emit({ type: 'capabilities', capabilities: { rollback: true } });
      return dialect;
    });
    return this.#dialect;
  }

  /** Records that the server did something that only the `extended` dialect does. */
  markExtended(): void {
    this.#dialect = Promise.resolve('extended');
    this.link.emit({ type: 'capabilities', capabilities: { switchModel: true, rollback: true } });
  }

  async perform(action: Exclude<Action, { type: 'reconnect' }>): Promise<void> {
    if (action.type === 'mode') return this.#setMode(action.mode);
    const dialect = await this.discover();
    if (action.type === 'model') return this.#switchModel(action.provider, action.model);
    if (dialect === 'spec' || dialect === 'basic') return this.#rollBackByRest(action.turn);
    await this.#command({ type: 'rollback', toTurnId: action.turn }, ['status']);
  }

  async #setMode(mode: string): Promise<void> {
    const answer = await this.#command({ type: 'set_mode', mode }, ['status', 'session_switched', 'connected']);
    if (!answer.mode) this.link.emit({ type: 'session', session: { mode } });
  }

  async #switchModel(provider?: string, model?: string): Promise<void> {
    const isOtherProvider = provider !== this.link.getSnapshot().session.provider;
    if (provider && (isOtherProvider || !model)) {
      await this.#command({ type: 'switch_provider', provider }, ['model_status']);
    }
    if (model) await this.#command({ type: 'switch_model', provider, model }, ['model_status']);
  }

  #command(frame: object, answerTypes: readonly string[]): Promise<Fields> {
    return this.commands.run(() => this.write(frame), answerTypes);
  }

  /** Real servers answer this route with 200 and do nothing, so success is judged by the turns that remain. */
  async #rollBackByRest(turn: number): Promise<void> {
    const countTurnsToUndo = async (): Promise<number> => {
      const { turns } = await this.rest.get('/rollback/status');
      return turns.filter((other) => other >= turn).length;
    };
    const turns = await countTurnsToUndo();
    if (!turns) throw new ChatError('refused', `The server cannot roll back to turn ${turn}.`);
    await this.rest.send('POST', '/rollback', { turns });
    const remaining = await countTurnsToUndo();
    if (remaining >= turns) throw new ChatError('refused', 'The server did not roll back.');
  }

  async #probe(): Promise<Dialect | undefined> {
    for (const [route, dialect] of PROBES) {
      try {
        await this.rest.get(route);
        return dialect;
      } catch (error) {
        if (!serverLacks(error)) return undefined;
      }
    }
    return undefined;
  }
}
