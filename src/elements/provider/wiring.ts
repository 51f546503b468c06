import type { ReactiveController } from 'lit';
import type { ChatController, ChatListener } from '../../core/controller.js';
import type { Transport } from '../../core/transport.js';
import { transportFor } from '../../transports/by-protocol.js';
import type { WfProvider } from './provider.js';
import { Saving } from './saving.js';

/** Ties a provider to its controller: a transport made from the attributes, and a connection while it is in the page. */
export class Wiring implements ReactiveController {
  readonly #host: WfProvider;
  readonly #listener: ChatListener;
  readonly #saving: Saving;
  #chat?: ChatController;
  #unlisten?: () => void;
  #transport?: Transport;
  #address?: string;

  constructor(host: WfProvider, listener: ChatListener) {
    this.#host = host;
    this.#listener = listener;
    this.#saving = new Saving(host);
    host.addController(this);
  }

  /** Brings the controller up to date with the element. Methods call it too, as they work before the first render. */
  sync(): ChatController {
    const { chat, endpoint, protocol } = this.#host;
    if (chat !== this.#chat) {
      this.#release();
      this.#chat = chat;
      this.#unlisten = chat.listen(this.#listener);
    }
    const address = `${protocol ?? ''} ${endpoint ?? ''}`;
    const isOurs = !chat.transport || chat.transport === this.#transport;
    if (isOurs && (address !== this.#address || (endpoint && !chat.transport))) {
      this.#address = address;
      chat.transport = this.#transport = endpoint ? transportFor(protocol, this.#host) : undefined;
    }
    this.#saving.sync(chat);
    return chat;
  }

  hostUpdate(): void {
    if (this.#host.isConnected && this.sync().transport?.eager) this.#host.chat.connect();
  }

  hostDisconnected(): void {
    // An element that is only being moved is back by then.
    setTimeout(() => this.#host.isConnected || this.#release());
  }

  /** A controller that came with its own transport is the host's to disconnect. */
  #release(): void {
    this.#saving.stop();
    if (this.#chat?.transport === this.#transport) this.#chat?.disconnect();
    this.#unlisten?.();
    this.#chat = undefined;
  }
}
