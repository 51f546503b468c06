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
import { ChatBinding } from '../../binding/chat-binding.js';
import { ChatController } from '../../core/controller.js';
import type { Message } from '../../core/model.js';
import { allMessages } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import type { SavedChats } from '../../storage/index.js';
import { actionsOf, callBack, bindingOptionsOf, type ChatActions, type UseChatOptions } from '../binding/use-chat.js';

export interface UseChatResult extends ChatActions {
  readonly state: Readonly<Ref<ChatState>>;
  /** The whole conversation, with the reply under way last. */
  readonly messages: Readonly<Ref<readonly Message[]>>;
  readonly controller: ChatController;
  /** With `storageKey`, once saving has started: the conversations to list, open, rename and delete. */
  readonly saved: Readonly<Ref<SavedChats | undefined>>;
}

/** A conversation for a UI of your own. Call it in `setup`. Every option but `controller` may change. */
export function useChat(options: MaybeRefOrGetter<UseChatOptions>): UseChatResult {
  const read = (): UseChatOptions => ({ ...toValue(options) });
  // A proxy would hide a controller's private fields from its own methods.
  const controller = toRaw(read().controller) ?? new ChatController();
  const saved = shallowRef<SavedChats>();
  const binding = new ChatBinding(controller, {
    onSaved(latest) {
      saved.value = latest;
    },
    onStorageError: (error) => read().onStorageError?.({ error }),
  });
  const openConversation = (id: string | undefined): void => {
    if (id) binding.openConversation(id);
  };
  const state = shallowRef(controller.getSnapshot());
  const refresh = (): void => {
    state.value = controller.getSnapshot();
  };
  watch(read, (latest) => binding.update(bindingOptionsOf(latest)), { flush: 'sync', immediate: true });
  // Not on a server, where nothing would ever undo it.
  onMounted(() => {
    refresh();
    watch(read, () => binding.mount(), { flush: 'sync', immediate: true });
    watch(() => read().conversation, openConversation, { flush: 'sync', immediate: true });
    onScopeDispose(controller.subscribe(refresh));
    onScopeDispose(callBack(controller, read));
    onScopeDispose(() => binding.unmount());
  });
  return { ...actionsOf(controller), state, messages: computed(() => allMessages(state.value)), controller, saved };
}
