import type { ChatController } from '../../core/controller.js';
import type { Draft } from '../../core/model.js';
import { allMessages, textOf } from '../../core/select.js';
import type { ChatState, Conversation } from '../../core/state.js';

// When code cannot load, the visitor is asked to reload. What nothing else has saved crosses that reload in
// sessionStorage, and is removed on the other side.

interface Identity {
  readonly endpoint?: string;
  readonly storageKey?: string;
}

type Backup = Conversation & { draft: Draft };

const nameOf = ({ endpoint, storageKey }: Identity): string => `wf-chat backup ${storageKey ?? ''} ${endpoint}`;

/** A message that nothing has answered goes back into the draft, ready to be sent again. */
function backupOf(state: ChatState): Backup {
  const { messages, live, draft, queue, session } = state;
  if (!live || live.parts.length) return { messages: allMessages(state), draft, queue, session };
  const parts = messages.at(-1)?.parts ?? [];
  const text = [textOf(parts), draft.text].filter(Boolean).join('\n');
  const attachments = [...parts.filter((part) => part.type === 'attachment'), ...draft.attachments];
  return { messages: messages.slice(0, -1), draft: { text, attachments }, queue, session };
}

export function saveBackup(identity: Identity, state: ChatState): void {
  const backup = backupOf(state);
  const textOnly = { draft: { text: backup.draft.text, attachments: [] } };
  try {
    // If the whole does not fit, the text stays.
    for (const version of [textOnly, backup]) sessionStorage.setItem(nameOf(identity), JSON.stringify(version));
  } catch (error) {
    console.warn('wf-chat could not keep everything for the reload.', error);
  }
}

export function restoreBackup(identity: Identity, chat: ChatController): void {
  const backup = takeBackup(nameOf(identity));
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // With no key to tell visitors apart, only a reload is surely the same one.
  if (!backup || (!identity.storageKey && navigation?.type !== 'reload')) return;
  const { id, messages } = chat.getSnapshot();
  if (messages.length) chat.setDraft(backup.draft);
  else chat.open({ ...backup, id });
}

function takeBackup(name: string): Backup | undefined {
  try {
    const json = sessionStorage.getItem(name);
    sessionStorage.removeItem(name);
    return json ? JSON.parse(json) : undefined;
  } catch {
    // The browser blocks storage, so nothing was saved.
    return undefined;
  }
}
