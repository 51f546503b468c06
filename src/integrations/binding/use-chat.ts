import type { BindingOptions } from '../../binding/chat-binding.js';
import type { ChatController } from '../../core/controller.js';
import type { ChatSignals } from '../../core/signals.js';

type Callbacks = {
  readonly [Name in keyof ChatSignals as `on${Capitalize<Name>}`]?: (detail: ChatSignals[Name]) => unknown;
};

/** The connection properties of `<wf-chat>`, and a callback for each signal. `onSend` cancels by returning `false`. */
export interface UseChatOptions extends BindingOptions, Callbacks {
  /** The id of the conversation to open, which the back end sees as its chat or thread id. */
  readonly conversation?: string;
  /** Saving failed. It is called once for each key. */
  readonly onStorageError?: (detail: { error: unknown }) => void;
  /** Follows this controller instead of making one. Its transport and its connection stay yours. */
  readonly controller?: ChatController;
}

/** The controller's everyday methods, bound. */
export type ChatActions = Pick<ChatController, 'send' | 'stop' | 'retry' | 'showVersion' | 'decide' | 'clear' | 'load'>;

/** A controller of the app's own is saved like any other, and gets no transport. */
export const bindingOptionsOf = (options: UseChatOptions): BindingOptions =>
  options.controller ? { storageKey: options.storageKey, store: options.store } : options;

export const actionsOf = (controller: ChatController): ChatActions => ({
  send: controller.send.bind(controller),
  stop: controller.stop.bind(controller),
  retry: controller.retry.bind(controller),
  showVersion: controller.showVersion.bind(controller),
  decide: controller.decide.bind(controller),
  clear: controller.clear.bind(controller),
  load: controller.load.bind(controller),
});

/** Calls `onDone` for the `done` signal, and so on, from the latest options. Returns the way to stop. */
export const callBack = (controller: ChatController, latestOptions: () => Callbacks): (() => void) =>
  controller.listen((name, detail) => {
    const callback = Reflect.get(latestOptions(), `on${name[0]!.toUpperCase()}${name.slice(1)}`);
    return callback?.(detail) !== false;
  });
