import type { Link } from '../../core/transport.js';
import type { HttpOptions } from './request.js';
import type { StreamEvent } from './run-stream.js';

/** By a chat's options, which outlast its connections, and then by the id of the live reply. */
const countsByChat = new WeakMap<HttpOptions, Map<string | undefined, number>>();

/** Hands a stream's events to the host, each once on this page however often it is replayed. */
export class ExposedEvents {
  readonly #counts: Map<string | undefined, number>;

  constructor(
    private readonly link: Link,
    options: HttpOptions,
  ) {
    this.#counts = countsByChat.get(options) ?? new Map();
    countsByChat.set(options, this.#counts);
  }

  /** `index` is the event's place in its stream. Returns whether the event is new to this page. */
  expose({ name, data, source }: StreamEvent, index: number): boolean {
    const replyId = this.link.getSnapshot().live?.id;
    if (index < (this.#counts.get(replyId) ?? 0)) return false;
    this.#counts.set(replyId, index + 1);
    const type = name === 'message' ? String(Object(data).type ?? name) : name;
    this.link.expose(type, data, source);
    return true;
  }

  /** The live reply's stream is over, and any later one counts from its own start. */
  reset(): void {
    this.#counts.delete(this.link.getSnapshot().live?.id);
  }
}
