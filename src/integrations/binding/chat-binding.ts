import { ChatController, type ChatListener, type ChatSignals } from '../../core/controller.js';
import { transportFor, type Protocol, type TransportOptions } from '../../transports/by-protocol.js';

type Callbacks = {
  readonly [Name in keyof ChatSignals as `on${Capitalize<Name>}`]?: (detail: ChatSignals[Name]) => unknown;
};

/** The connection properties of `<wf-chat>`, and a callback for each signal. `onSend` cancels by returning `false`. */
export interface UseChatOptions extends Partial<TransportOptions>, Callbacks {
  /** Default: `channel` for a `ws:` or `wss:` endpoint, else `wf`. */
  readonly protocol?: Protocol;
  /** Follows this controller instead of making one. Its transport and its connection stay yours. */
  readonly controller?: ChatController;
}

/** The controller's everyday methods, bound, each keeping its identity. */
export type ChatActions = Pick<ChatController, 'send' | 'stop' | 'retry' | 'decide' | 'clear' | 'load'>;

const addressOf = ({ protocol, endpoint }: UseChatOptions): string => `${protocol} ${endpoint}`;

/** What `useChat` is in any framework: a controller that follows changing options, and a component's life. */
export class ChatBinding {
  readonly controller: ChatController;
  readonly actions: ChatActions;
  #options: UseChatOptions;
  #leaving?: ReturnType<typeof setTimeout>;
  readonly #isOwn: boolean;

  constructor(options: UseChatOptions) {
    const controller = (this.controller = options.controller ?? new ChatController());
    this.actions = {
      send: controller.send.bind(controller),
      stop: controller.stop.bind(controller),
      retry: controller.retry.bind(controller),
      decide: controller.decide.bind(controller),
      clear: controller.clear.bind(controller),
      load: controller.load.bind(controller),
    };
    this.#isOwn = !options.controller;
    this.#options = { ...options };
    this.#setTransport();
  }

  /** Only a new endpoint or protocol makes a new connection. The rest counts from the next request. */
  update(options: UseChatOptions): void {
    const hasMoved = addressOf(options) !== addressOf(this.#options);
    if (hasMoved) {
      this.#options = { ...options };
      this.#setTransport();
      this.#connectIfEager();
    } else {
      // In place, since the transport holds this object.
      for (const name of Object.keys(this.#options)) Reflect.deleteProperty(this.#options, name);
      Object.assign(this.#options, options);
    }
  }

  /** Returns the way to unmount. */
  mount(): () => void {
    clearTimeout(this.#leaving);
    const unlisten = this.controller.listen(this.#callBack);
    this.#connectIfEager();
    return () => {
      unlisten();
      // React's StrictMode mounts again at once, and that must not cut off a reply.
      if (this.#isOwn) this.#leaving = setTimeout(() => this.controller.disconnect());
    };
  }

  readonly #callBack: ChatListener = (name, detail) => {
    const callback = Reflect.get(this.#options, `on${name[0]!.toUpperCase()}${name.slice(1)}`);
    return callback?.(detail) !== false;
  };

  #setTransport(): void {
    if (!this.#isOwn) return;
    const { endpoint, protocol } = this.#options;
    this.controller.transport = endpoint ? transportFor(protocol, this.#options as TransportOptions) : undefined;
  }

  #connectIfEager(): void {
    if (this.controller.transport?.eager) this.controller.connect();
  }
}
