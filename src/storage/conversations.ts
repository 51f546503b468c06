import type { ChatController } from '../core/controller.js';
import type { ChatState, Conversation } from '../core/state.js';

/** What tabs tell each other. A kind of source can add notes of its own. */
export interface Note {
  readonly says: string;
  readonly id: string;
}

type Unsent = Pick<ChatState, 'draft' | 'queue'>;

const unsentOf = ({ draft, queue }: ChatState): Unsent => ({ draft, queue });

/** Whether the conversation being opened gets the draft and the queue of the one being left. */
export function takesUnsentAlong({ draft, queue = [] }: Conversation, left: ChatState): boolean {
  // Empty drafts are often one object, so the draft alone does not tell.
  return draft === left.draft && left.queue.every(({ id }) => queue.some((item) => item.id === id));
}

function joinUnsent(first: Unsent | undefined, second: Unsent): Unsent {
  if (!first) return second;
  const text = [first.draft.text, second.draft.text].filter(Boolean).join('\n');
  const attachments = [...first.draft.attachments, ...second.draft.attachments];
  return { draft: { text, attachments }, queue: [...first.queue, ...second.queue] };
}

/**
 * The conversations that a visitor can switch between, wherever they are kept. From `start()` to `close()` it keeps each
 * one's draft, and keeps tabs in step. A subclass says where they come from. Fires `change` when the list may have
 * changed.
 */
export abstract class Conversations extends EventTarget {
  isClosed = true;
  /** The draft and the queue of each conversation that the visitor has left. */
  readonly #unsent = new Map<string, Unsent>();
  #tabs?: BroadcastChannel;
  #stopObserving?: () => void;
  #wantedId?: string;

  /** Tabs that use the same `name` stay in step. */
  constructor(
    protected readonly chat: ChatController,
    private readonly name: string,
  ) {
    super();
  }

  /** The conversation on show is not being kept. */
  get isFailing(): boolean {
    return false;
  }

  /** The id, in this source, of the conversation on show. */
  protected abstract idOf(state: ChatState): string | undefined;
  /** What to open the controller with. */
  protected abstract read(id: string): Conversation | Promise<Conversation>;
  protected abstract remove(id: string): Promise<void>;

  /** Switches to a conversation. Rejects, changing nothing, if it cannot be read. */
  async open(id: string): Promise<void> {
    this.#wantedId = id;
    const from = this.chat.getSnapshot();
    if (id === this.idOf(from)) return;
    const conversation = await this.read(id);
    const state = this.chat.getSnapshot();
    if (this.isClosed || id !== this.#wantedId || state.id !== from.id) return;
    const kept = this.#unsent.get(id);
    // What was written outside any conversation of this source has nowhere to stay.
    const unsent = this.idOf(state) ? kept : joinUnsent(kept, unsentOf(state));
    this.chat.open({ ...conversation, ...unsent });
  }

  async delete(id: string): Promise<void> {
    this.leaveDeleted(id);
    await this.remove(id);
    this.#unsent.delete(id);
    this.say({ says: 'deleted', id });
    this.changed();
  }

  close(): void {
    this.isClosed = true;
    this.chat.lists.delete(this);
    this.#stopObserving?.();
    this.#tabs?.close();
  }

  /** After `close()` it can start again, with the drafts that it had. */
  protected start(): void {
    this.isClosed = false;
    this.#tabs = new BroadcastChannel(this.name);
    this.#tabs.onmessage = ({ data }) => this.hear(JSON.parse(data));
    this.chat.lists.add(this);
    this.#stopObserving = this.chat.observe((change, before, state) => {
      if (change.type !== 'open') return;
      const leftId = this.idOf(before);
      if (leftId && !takesUnsentAlong(change.conversation, before)) this.#unsent.set(leftId, unsentOf(before));
      this.#unsent.delete(this.idOf(state) ?? '');
    });
  }

  /** Moves on to a new conversation if this one is on show, so that nothing writes to it any more. */
  protected leaveDeleted(id: string): void {
    const state = this.chat.getSnapshot();
    if (id === this.idOf(state)) this.chat.open(unsentOf(state));
  }

  protected say<T extends Note>(note: T): void {
    if (!this.isClosed) this.#tabs?.postMessage(JSON.stringify(note));
  }

  protected hear({ says, id }: Note): void {
    if (says === 'deleted') {
      this.leaveDeleted(id);
      this.#unsent.delete(id);
    }
    this.changed();
  }

  protected changed(): void {
    if (!this.isClosed) this.dispatchEvent(new Event('change'));
  }
}
