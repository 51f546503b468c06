import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import { ChatBinding } from '../../binding/chat-binding.js';
import { ChatController } from '../../core/controller.js';
import type { Message } from '../../core/model.js';
import { allMessages } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { actionsOf, callBack, connectionOf, type ChatActions, type UseChatOptions } from '../binding/use-chat.js';

export interface UseChatResult extends ChatActions {
  readonly state: ChatState;
  /** The whole conversation, with the reply under way last. */
  readonly messages: readonly Message[];
  readonly controller: ChatController;
}

interface Bound {
  readonly givenController?: ChatController;
  readonly binding: ChatBinding;
  readonly actions: ChatActions;
  /** What a server renders, and so what hydration must start from. */
  readonly firstState: ChatState;
}

/** A conversation for a UI of your own. Options may be written inline. */
export function useChat(options: UseChatOptions): UseChatResult {
  const [bound, setBound] = useState(() => bind(options));
  if (bound.givenController !== options.controller) setBound(bind(options));
  const { binding, actions, firstState } = bound;
  const { controller } = binding;
  const latestOptions = useRef(options);

  useEffect(() => {
    latestOptions.current = options;
    binding.update(connectionOf(options));
    binding.mount();
  });
  useEffect(() => () => binding.unmount(), [binding]);
  useEffect(() => callBack(controller, () => latestOptions.current), [controller]);

  const state = useSyncExternalStore(controller.subscribe, controller.getSnapshot, () => firstState);
  const messages = useMemo(() => allMessages(state), [state.messages, state.live]);
  return { ...actions, state, messages, controller };
}

function bind(options: UseChatOptions): Bound {
  const controller = options.controller ?? new ChatController();
  const binding = new ChatBinding(controller);
  // A child's effect runs before ours, and may already send.
  binding.update(connectionOf(options));
  const firstState = controller.getSnapshot();
  return { givenController: options.controller, binding, actions: actionsOf(controller), firstState };
}
