import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import type { ChatController } from '../../core/controller.js';
import type { Message } from '../../core/model.js';
import { allMessages } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { ChatBinding, type ChatActions, type UseChatOptions } from '../binding/chat-binding.js';

export interface UseChatResult extends ChatActions {
  readonly state: ChatState;
  /** The whole conversation, with the reply under way last. */
  readonly messages: readonly Message[];
  readonly controller: ChatController;
}

/** A conversation for a UI of your own. Options may be written inline. */
export function useChat(options: UseChatOptions): UseChatResult {
  const [bound, setBound] = useState(() => bind(options));
  if (bound.given !== options.controller) setBound(bind(options));
  const { binding, first } = bound;
  const { controller, actions } = binding;
  useEffect(() => binding.update(options));
  useEffect(() => binding.mount(), [binding]);
  const state = useSyncExternalStore(controller.subscribe, controller.getSnapshot, () => first);
  const messages = useMemo(() => allMessages(state), [state.messages, state.live]);
  return { ...actions, state, messages, controller };
}

function bind(options: UseChatOptions): { given?: ChatController; binding: ChatBinding; first: ChatState } {
  const binding = new ChatBinding(options);
  return { given: options.controller, binding, first: binding.controller.getSnapshot() };
}
