import {
  computed,
  onMounted,
  onScopeDispose,
  shallowRef,
  toRaw,
  toValue,
  watch,
  type MaybeRefOrGetter,
  type Ref,
} from 'vue';
import type { ChatController } from '../../core/controller.js';
import type { Message } from '../../core/model.js';
import { allMessages } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { ChatBinding, type ChatActions, type UseChatOptions } from '../binding/chat-binding.js';

export interface UseChatResult extends ChatActions {
  readonly state: Readonly<Ref<ChatState>>;
  /** The whole conversation, with the reply under way last. */
  readonly messages: Readonly<Ref<readonly Message[]>>;
  readonly controller: ChatController;
}

/** A conversation for a UI of your own. Call it in `setup`. Every option but `controller` may change. */
export function useChat(options: MaybeRefOrGetter<UseChatOptions>): UseChatResult {
  const read = (): UseChatOptions => ({ ...toValue(options), controller: toRaw(toValue(options).controller) });
  const binding = new ChatBinding(read());
  const { controller, actions } = binding;
  const state = shallowRef(controller.getSnapshot());
  const refresh = (): void => void (state.value = controller.getSnapshot());
  watch(read, (latest) => binding.update(latest), { flush: 'sync' });
  // Not on a server, where nothing would ever undo it.
  onMounted(() => {
    refresh();
    onScopeDispose(controller.subscribe(refresh));
    onScopeDispose(binding.mount());
  });
  return { ...actions, state, messages: computed(() => allMessages(state.value)), controller };
}
