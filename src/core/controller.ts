import type { Change } from './changes.js';
import { importMessages, type ChatMessage } from './chat-message.js';
import { Dispatcher, safely, type Observer } from './dispatcher.js';
import { Driver } from './driver.js';
import type { Attachment, Decision, Draft, Message, NewPart, QueuedMessage } from './model.js';
import { makeMessage } from './reducer.js';
import { hasMessages, mayRetry } from './select.js';
import { signalFor, type ChatListener, type Signal } from './signals.js';
import { newId, type ChatState, type Conversation } from './state.js';
import type { Action, Transport } from './transport.js';
import { nodeOf, pathTo, type ExportedMessage } from './tree.js';

/** Holds one conversation at a time, and is the only way to change it. */
export class ChatController {
  /**
   * The lists of conversations through which the visitor can return to one, and so to its draft.
   * @internal
   */
  readonly lists = new Set<{ readonly isFailing: boolean }>();

  readonly #dispatcher = new Dispatcher();
  readonly #driver = new Driver(this.#dispatcher, (name, data, exact) =>
    this.#signal('event', exact ? { name, data, exact } : { name, data }),
  );
  readonly #listeners = new Set<ChatListener>();

  constructor(options: { transport?: Transport } = {}) {
    this.#driver.transport = options.transport;
    this.observe((change, before, state) => {
      const mayLetQueueGo = (before.run && !state.run) || change.type === 'connection';
      // Later, so that a transport finishes with one run before it is handed the next.
      if (mayLetQueueGo) queueMicrotask(() => this.#sendNext());
      const signal = signalFor(change, before, state);
      if (signal) this.#signal(...signal);
    });
  }

  readonly getSnapshot = (): ChatState => this.#dispatcher.state;

  /** Hears of changes at most once a frame. Returns the way to stop. */
  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.#dispatcher.notifier.subscribers.add(subscriber);
    return () => this.#dispatcher.notifier.subscribers.delete(subscriber);
  };

  /** Hears each signal as it happens. Returns the way to stop. */
  listen(listener: ChatListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /**
   * Hears each change as it happens. Returns the way to stop.
   * @internal
   */
  observe(observer: Observer): () => void {
    this.#dispatcher.observers.add(observer);
    return () => this.#dispatcher.observers.delete(observer);
  }

  /** @internal */
  dispatch(change: Change): void {
    this.#dispatcher.dispatch(change);
  }

  get transport(): Transport | undefined {
    return this.#driver.transport;
  }

  /** A new transport keeps the messages. */
  set transport(transport: Transport | undefined) {
    if (this.transport) this.#driver.disconnect(false);
    this.#driver.transport = transport;
    this.dispatch({ type: 'new-transport' });
    if (transport) this.#driver.resume();
  }

  /** Connects now, rather than at the first message, and resumes a detached run. */
  connect(): void {
    if (this.transport) this.#driver.connect({ retry: true });
  }

  /**
   * Connects, unless that has been tried and has failed.
   * @internal
   */
  prepare(): void {
    if (this.transport) this.#driver.connect();
  }

  /** Lets go of the server. A reply under way is cut off, unless the transport can resume it. */
  disconnect(): void {
    this.#driver.disconnect();
  }

  /** Sends a message, or queues it behind the run. Returns whether it was taken: a blank or cancelled one is not. */
  send(text: string, attachments: readonly Attachment[] = []): boolean {
    if (!this.#mayTake({ text, attachments })) return false;
    this.#sendQueue([...this.getSnapshot().queue, { id: newId(), text, attachments }]);
    return true;
  }

  setDraft(changes: Partial<Draft>): void {
    this.dispatch({ type: 'draft', draft: { ...this.getSnapshot().draft, ...changes } });
  }

  /** Moves a queued message back into the draft, in front of what is there. */
  takeBack(id: string): void {
    const { queue, draft } = this.getSnapshot();
    const item = queue.find((other) => other.id === id);
    if (!item) return;
    this.dispatch({ type: 'queue', queue: queue.filter((other) => other !== item) });
    this.setDraft({
      text: [item.text, draft.text].filter(Boolean).join('\n'),
      attachments: [...item.attachments, ...draft.attachments],
    });
  }

  /** Lets a held message go. */
  release(id: string): void {
    this.#sendQueue(this.getSnapshot().queue.map((item) => (item.id === id ? { ...item, held: false } : item)));
  }

  /** Stops the run. Queued messages then wait for the visitor, even if the server runs on to its end. */
  stop(): void {
    this.#driver.stop();
  }

  /**
   * Asks again from the user message at or before `id` (by default the last), with `text` and `attachments` in place of
   * its own if given. What was there stays as another version. This is Retry, Regenerate and editing.
   */
  retry(id?: string, text?: string, attachments?: readonly Attachment[]): boolean {
    const state = this.getSnapshot();
    const path = id ? pathTo(state.tree, id) : state.messages;
    const question = path.findLast(({ role }) => role === 'user');
    if (!question || !mayRetry(state)) return false;
    const isLastTurn = state.messages.slice(-2).includes(question);
    if (!state.capabilities.rewrite && (text !== undefined || !isLastTurn)) return false;

    let edited: Message | undefined;
    if (text !== undefined) {
      const draft = { text, attachments: attachments ?? question.parts.filter((part) => part.type === 'attachment') };
      if (!this.#mayTake(draft)) return false;
      edited = userMessage(newId(), draft);
    }
    this.dispatch({ type: 'ask-again', id: question.id, edited });
    this.#driver.send();
    return true;
  }

  /** Shows the branch through this message, which becomes the history. Returns false during a run. */
  showVersion(id: string): boolean {
    const { tree, run } = this.getSnapshot();
    if (run || !nodeOf(tree, id)) return false;
    this.dispatch({ type: 'show-version', id });
    return true;
  }

  /** Answers an open approval. Any further answer is ignored, unless this one fails to arrive. */
  decide(id: string, decision: Decision): Promise<void> {
    return this.#driver.decide(id, decision);
  }

  async loadOlder(): Promise<void> {
    if (this.getSnapshot().hasOlder) await this.#driver.loadOlder();
  }

  /** Asks a server that keeps the session to change something. Rejects with its reason. */
  perform(action: Action): Promise<void> {
    return this.#driver.perform(action);
  }

  /** Starts a new conversation. What the visitor has not sent stays with the old one if they can return to it. */
  clear(): void {
    const state = this.getSnapshot();
    // The visitor may be shown only one of the lists, so all of them must have it.
    const isListed = this.lists.size > 0 && [...this.lists].every(({ isFailing }) => !isFailing);
    const canReturn = isListed && hasMessages(state);
    this.open(canReturn ? {} : { draft: state.draft, queue: state.queue });
  }

  /**
   * Replaces the conversation with these messages. Throws, changing nothing, if one cannot be read. A conversation
   * that was opened with `openById` keeps its id.
   */
  load(messages: readonly (ChatMessage | ExportedMessage)[]): void {
    const { id, isNamed, draft, queue } = this.getSnapshot();
    this.#switchTo({ id: isNamed ? id : undefined, messages: importMessages(messages), draft, queue }, !!isNamed);
  }

  /**
   * Switches to another conversation, or to a server's session. Nothing of the old one can reach it. A reply under way
   * is stopped, unless the new conversation has an id and the transport can resume.
   */
  open(conversation: Conversation): void {
    this.#switchTo(conversation, false);
  }

  /** Switches to the conversation that the back end, and the store if there is one, know by this id. */
  openById(id: string): void {
    const { draft, queue, isNamed } = this.getSnapshot();
    // What was typed before the page had named any conversation was meant for this one.
    const isBlank = !isNamed && !hasMessages(this.getSnapshot());
    this.#switchTo(isBlank ? { id, draft, queue } : { id }, true);
  }

  #switchTo(conversation: Conversation, isNamed: boolean): void {
    const wasConnected = this.#driver.isConnected;
    const { run } = this.getSnapshot();
    const keepsRunning = conversation.id && this.#driver.canResume;
    if (run && run.status !== 'waiting' && !run.isElsewhere && !keepsRunning) {
      this.stop();
      // A server may be slow to stop, or never do so.
      this.dispatch({ type: 'run-end', outcome: 'stopped' });
    }
    this.disconnect();
    this.dispatch({ type: 'open', conversation, isNamed });
    if (wasConnected) this.connect();
    this.#driver.resume();
  }

  #mayTake(draft: Draft): boolean {
    return !!(draft.text.trim() || draft.attachments.length) && this.#signal('send', draft);
  }

  #sendQueue(queue: readonly QueuedMessage[]): void {
    this.dispatch({ type: 'queue', queue });
    this.connect();
    this.#sendNext();
  }

  #sendNext(): void {
    const { run, queue, connection } = this.getSnapshot();
    const next = queue.find((item) => !item.held);
    const awaitsConnection = this.transport?.eager && !(this.#driver.isConnected && connection === 'open');
    if (!next || run || awaitsConnection) return;
    this.dispatch({ type: 'queue', queue: queue.filter((item) => item !== next) });
    this.dispatch({ type: 'ask', message: userMessage(next.id, next) });
    this.#driver.send();
  }

  /** Returns false if a listener did. */
  #signal(...signal: Signal): boolean {
    const answers = [...this.#listeners].map((listener) => safely(() => listener(...signal)));
    return !answers.includes(false);
  }
}

function userMessage(id: string, { text, attachments }: Draft): Message {
  const parts: NewPart[] = text.trim() ? [...attachments, { type: 'text', text }] : [...attachments];
  return { ...makeMessage(id, 'user', parts), createdAt: Date.now() };
}
