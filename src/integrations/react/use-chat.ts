import { useEffect, useLayoutEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import { ChatBinding, type BindingCallbacks } from '../../binding/chat-binding.js';
import { ChatController } from '../../core/controller.js';
import type { Message } from '../../core/model.js';
import { allMessages } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import type { SavedChats } from '../../storage/index.js';
import { actionsOf, callBack, bindingOptionsOf, type ChatActions, type UseChatOptions } from '../binding/use-chat.js';

export interface UseChatResult extends ChatActions {
  readonly state: ChatState;
  /** The whole conversation, with the reply under way last. */
  readonly messages: readonly Message[];
  readonly controller: ChatController;
  /** With `storageKey`, once saving has started: the conversations to list, open, rename and delete. */
  readonly saved?: SavedChats;
}

interface Bound {
  readonly givenController?: ChatController;
  readonly binding: ChatBinding;
  readonly actions: ChatActions;
  /** What a server renders, and so what hydration must start from. */
  readonly firstState: ChatState;
}

/** Runs before the effects of children, which may already send. React 18 warns of a layout effect on a server. */
const useEarlyEffect = typeof document === 'undefined' ? useEffect : useLayoutEffect;

/** A conversation for a UI of your own. Options may be written inline. */
export function useChat(options: UseChatOptions): UseChatResult {
  const latestOptions = useRef(options);
  const [saved, setSaved] = useState<SavedChats>();
  const callbacks: BindingCallbacks = {
    onSaved: setSaved,
    onStorageError: (error) => latestOptions.current.onStorageError?.({ error }),
  };
  const [bound, setBound] = useState(() => bind(options, callbacks));
  if (bound.givenController !== options.controller) setBound(bind(options, callbacks));
  const { binding, actions, firstState } = bound;
  const { controller } = binding;
  const { conversation } = options;

  useEarlyEffect(() => {
    latestOptions.current = options;
    binding.update(bindingOptionsOf(options));
    binding.mount();
  });
  useEffect(() => () => binding.unmount(), [binding]);
  useEffect(() => callBack(controller, () => latestOptions.current), [controller]);
  useEarlyEffect(() => {
    if (conversation) binding.openConversation(conversation);
  }, [binding, conversation]);

  const state = useSyncExternalStore(controller.subscribe, controller.getSnapshot, () => firstState);
  const messages = useMemo(() => allMessages(state), [state.messages, state.live]);
  return { ...actions, state, messages, controller, saved };
}

function bind(options: UseChatOptions, callbacks: BindingCallbacks): Bound {
  const controller = options.controller ?? new ChatController();
  const binding = new ChatBinding(controller, callbacks);
  // A child's layout effect runs before ours, and may already send.
  binding.update(bindingOptionsOf(options));
  const firstState = controller.getSnapshot();
  return { givenController: options.controller, binding, actions: actionsOf(controller), firstState };
}
