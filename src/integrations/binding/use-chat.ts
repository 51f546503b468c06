import type { BindingOptions } from '../../binding/chat-binding.js';
import type { ChatController, ChatSignals } from '../../core/controller.js';

type Callbacks = {
  readonly [Name in keyof ChatSignals as `on${Capitalize<Name>}`]?: (detail: ChatSignals[Name]) => unknown;
};

/** The connection properties of `<wf-chat>`, and a callback for each signal. `onSend` cancels by returning `false`. */
export interface UseChatOptions extends BindingOptions, Callbacks {
  /** Follows this controller instead of making one. Its transport and its connection stay yours. */
  readonly controller?: ChatController;
}

/** The controller's everyday methods, bound. */
export type ChatActions = Pick<ChatController, 'send' | 'stop' | 'retry' | 'decide' | 'clear' | 'load'>;

/** What to make a transport from: nothing, for a controller of the app's own. */
export const connectionOf = (options: UseChatOptions): BindingOptions => (options.controller ? {} : options);

export const actionsOf = (controller: ChatController): ChatActions => ({
  send: controller.send.bind(controller),
  stop: controller.stop.bind(controller),
  retry: controller.retry.bind(controller),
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
