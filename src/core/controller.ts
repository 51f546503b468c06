import { ChatError, errorPart, messageOf } from './chat-error.js';
import { importMessages, type ChatMessage } from './chat-message.js';
import { openLine, type Line } from './line.js';
import type {
  Approval,
  Attachment,
  Decision,
  Draft,
  ErrorPart,
  Message,
  NewPart,
  QueuedMessage,
  ToolPart,
} from './model.js';
import { Notifier } from './notifier.js';
import { hold, interruption, makeMessage, openState, reduce, type Change, type Moment } from './reducer.js';
import { allMessages, mayRetry, toolAsking } from './select.js';
import { newId, type ChatState, type Conversation } from './state.js';
import type { Action, Transport } from './transport.js';

/** What a controller tells its listeners, at once, and what each gets. */
export interface ChatSignals {
  /** A message is about to be sent or queued. A listener that returns `false` cancels it. */
  send: Draft;
  /** A run ended, however it did. */
  done: { message: Message };
  error: NewPart<ErrorPart>;
  approval: { tool: ToolPart };
  /** Every wire event, unknown ones too. `exact` is its JSON, present only where `data` had to round a number. */
  event: { name: string; data: unknown; exact?: string };
}

export type ChatListener = (
  ...signal: { [Name in keyof ChatSignals]: [name: Name, detail: ChatSignals[Name]] }[keyof ChatSignals]
) => boolean | void;

const moment = (): Moment => ({ now: Date.now(), newId });

/** Holds one conversation at a time, and is the only way to change it. */
export class ChatController {
  /**
   * Awaited before each connection opens, so that a request waits for a saved history that is still being read.
   * @internal
   */
  beforeConnect?: () => Promise<unknown>;

  #state = openState({}, moment());
  #transport?: Transport;
  #line?: Line;
  readonly #notifier = new Notifier();
  readonly #listeners = new Set<ChatListener>();

  constructor(options: { transport?: Transport } = {}) {
    this.#transport = options.transport;
  }

  readonly getSnapshot = (): ChatState => this.#state;

  /** Hears of changes at most once a frame. Returns the way to stop. */
  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.#notifier.subscribers.add(subscriber);
    return () => this.#notifier.subscribers.delete(subscriber);
  };

  /** Hears each signal as it happens. Returns the way to stop. */
  listen(listener: ChatListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  get transport(): Transport | undefined {
    return this.#transport;
  }

  /** A new transport keeps the messages. */
  set transport(transport: Transport | undefined) {
    this.disconnect();
    this.#transport = transport;
    const { id, draft, queue } = this.#state;
    this.#state = openState({ id, messages: allMessages(this.#state), draft, queue }, moment());
    this.#notifier.schedule(false);
  }

  /** Connects now, rather than at the first message. */
  connect(): void {
    if (this.#transport) this.#connect();
  }

  /** Lets go of the server. A reply under way is cut off. */
  disconnect(): void {
    this.#line?.abort.abort();
    this.#line = undefined;
    for (const event of interruption(this.#state.live)) this.#apply(event);
  }

  /** Sends a message, or queues it behind the run. Returns whether it was taken: a blank or cancelled one is not. */
  send(text: string, attachments: readonly Attachment[] = []): boolean {
    if (!this.#mayTake({ text, attachments })) return false;
    this.#sendQueue([...this.#state.queue, { id: newId(), text, attachments }]);
    return true;
  }

  setDraft(changes: Partial<Draft>): void {
    this.#apply({ type: 'draft', draft: { ...this.#state.draft, ...changes } });
  }

  /** Moves a queued message back into the draft, in front of what is there. */
  takeBack(id: string): void {
    const { queue, draft } = this.#state;
    const item = queue.find((other) => other.id === id);
    if (!item) return;
    this.#apply({ type: 'queue', queue: queue.filter((other) => other !== item) });
    this.setDraft({
      text: [item.text, draft.text].filter(Boolean).join('\n'),
      attachments: [...item.attachments, ...draft.attachments],
    });
  }

  /** Lets a held message go. */
  release(id: string): void {
    this.#sendQueue(this.#state.queue.map((item) => (item.id === id ? { ...item, held: false } : item)));
  }

  /** Stops the run. Queued messages then wait for the visitor, even if the server runs on to its end. */
  stop(): void {
    if (this.#state.live) this.#apply({ type: 'queue', queue: hold(this.#state.queue) });
    if (this.#state.live?.status === 'streaming' && this.#line?.connection) this.#line.connection.stop();
    else this.#apply({ type: 'run-end', outcome: 'stopped' });
  }

  /**
   * Asks again from the user message at or before `id` (by default the last), with `text` in place of its words if
   * given. Everything after it is dropped. This is Retry, Regenerate and editing.
   */
  retry(id?: string, text?: string): boolean {
    const { messages, capabilities } = this.#state;
    const from = id ? messages.findLastIndex((message) => message.id === id) : Infinity;
    const keep = messages.findLastIndex((message, index) => index <= from && message.role === 'user');
    const message = messages[keep];
    const rewrites = text !== undefined || keep < messages.length - 2;
    if (!message || !mayRetry(this.#state) || (rewrites && !capabilities.rewrite)) return false;
    const attachments = message.parts.filter((part) => part.type === 'attachment');
    if (text !== undefined && !this.#mayTake({ text, attachments })) return false;
    this.#ask(text === undefined ? message : userMessage(message.id, { text, attachments }), keep);
    return true;
  }

  /** Answers an open approval. Any further answer is ignored, unless this one fails to arrive. */
  async decide(id: string, decision: Decision): Promise<void> {
    const current = (): Approval | undefined => toolAsking(this.#state.live, id)?.approval;
    if (current()?.status !== 'open' || !current()?.choices.includes(decision.type)) return;
    this.#apply({ type: 'approval-update', id, changes: { status: 'sending', decision, error: undefined } });
    const { abort, ready, connection } = this.#connect();
    let changes: Partial<Approval> = { status: 'decided' };
    try {
      await (connection ?? (await ready)).decide?.(id, decision);
    } catch (error) {
      changes = { status: 'open', decision: undefined, error: messageOf(error) };
    }
    if (!abort.signal.aborted && current()?.status === 'sending') this.#apply({ type: 'approval-update', id, changes });
  }

  async loadOlder(): Promise<void> {
    if (this.#state.hasOlder) await this.#line?.connection?.loadOlder?.();
  }

  /** Asks a server that keeps the session to change something. Rejects with its reason. */
  async perform(action: Action): Promise<void> {
    const connection = await this.#connect().ready;
    if (!connection.perform) throw new ChatError('refused', `This transport has no ${action.type} action.`);
    await connection.perform(action);
  }

  /** Starts a new conversation. What the visitor has not sent yet stays. */
  clear(): void {
    this.load([]);
  }

  /** Replaces the conversation with these messages. Throws, changing nothing, if one cannot be read. */
  load(messages: readonly (ChatMessage | Message)[]): void {
    const { draft, queue } = this.#state;
    this.open({ messages: importMessages(messages), draft, queue });
  }

  /** Switches to another conversation, or to a server's session. Nothing of the old one can reach it. */
  open(conversation: Conversation): void {
    const wasConnected = this.#line;
    if (this.#state.live?.status === 'streaming') {
      this.stop();
      // A server may be slow to stop, or never do so.
      this.#apply({ type: 'run-end', outcome: 'stopped' });
    }
    this.disconnect();
    this.#state = openState(conversation, moment());
    this.#notifier.schedule(false);
    if (wasConnected) this.connect();
  }

  /**
   * Puts saved state in place, without touching the connection or the run.
   * @internal
   */
  restore(saved: Conversation & Pick<ChatState, 'live'>): void {
    this.#state = { ...this.#state, ...saved };
    this.#notifier.schedule(false);
  }

  #mayTake(draft: Draft): boolean {
    return !!(draft.text.trim() || draft.attachments.length) && this.#signal('send', draft);
  }

  #sendQueue(queue: readonly QueuedMessage[]): void {
    this.#apply({ type: 'queue', queue });
    this.connect();
    this.#sendNext();
  }

  #sendNext(): void {
    const { live, queue, messages, connection } = this.#state;
    const next = queue.find((item) => !item.held);
    if (!next || live || (this.#transport?.eager && !(this.#line && connection === 'open'))) return;
    this.#apply({ type: 'queue', queue: queue.filter((item) => item !== next) });
    this.#ask(userMessage(next.id, next), messages.length);
  }

  async #ask(message: Message, keep: number): Promise<void> {
    this.#apply({ type: 'ask', message, keep });
    const { id } = this.#state.live!;
    const isLive = (): boolean => this.#state.live?.id === id;
    try {
      const line = this.#connect();
      const connection = line.connection ?? (await line.ready);
      if (isLive()) await connection.send(message);
    } catch (error) {
      if (!isLive()) return;
      this.#apply({ type: 'part', part: errorPart(error) });
      this.#apply({ type: 'run-end' });
    }
  }

  #connect(): Line {
    if (this.#line) return this.#line;
    if (this.#transport?.eager) this.#apply({ type: 'connection', connection: 'connecting' });
    const line = (this.#line = openLine(
      this,
      (event) => this.#apply(event),
      (name, data, exact) => this.#signal('event', exact ? { name, data, exact } : { name, data }),
    ));
    line.ready.catch((error) => {
      if (line.abort.signal.aborted) return;
      // The next message tries again. With no run to carry the error, it stands alone.
      this.#line = undefined;
      if (this.#transport?.eager && !this.#state.live) this.#apply({ type: 'part', part: errorPart(error) });
    });
    return line;
  }

  #apply(change: Change): void {
    const before = this.#state;
    const state = (this.#state = reduce(before, change, moment()));
    if (state === before) return;
    const { type } = change;
    this.#notifier.schedule(type === 'text' || type === 'reasoning' || type === 'tool-args');
    // Later, so that a transport finishes with one run before it is handed the next.
    if (type === 'run-end' || type === 'connection') queueMicrotask(() => this.#sendNext());
    if (type === 'part' && change.part.type === 'error' && !change.within?.length) this.#signal('error', change.part);
    if (type === 'approval') this.#signal('approval', { tool: toolAsking(state.live, change.approval.id)! });
    if (type === 'run-end' && before.live?.status === 'streaming') {
      this.#signal('done', { message: state.live ?? state.messages.at(-1)! });
    }
  }

  #signal(...signal: Parameters<ChatListener>): boolean {
    return ![...this.#listeners].map((listener) => listener(...signal)).includes(false);
  }
}

function userMessage(id: string, { text, attachments }: Draft): Message {
  const parts: NewPart[] = text.trim() ? [...attachments, { type: 'text', text }] : [...attachments];
  return { ...makeMessage(id, 'user', parts), createdAt: Date.now() };
}
