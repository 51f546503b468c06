import type { ReactiveController } from 'lit';
import type { Message } from '../../core/model.js';
import { allMessages } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import type { WfElement } from '../base/element.js';
import { distanceToEnd, firstLineIn, isInSight, topIn } from './geometry.js';
import { RowPlan, type Row } from './row-plan.js';

/** How far beyond the view rows are drawn. */
const MARGIN = 600;
/** Scrolling down to this near the end follows again: a growing reply keeps the very end out of reach. */
const NEAR_END = 40;

/** The line being read, and its row for when the line is redrawn. */
interface Anchor {
  readonly id?: string;
  readonly rowTop: number;
  readonly line?: Element;
  readonly lineTop?: number;
}

/** A control that stays `offset` below the top of the view while the text around it finds its height. */
interface Held {
  readonly control: Element;
  readonly offset: number;
  /** Where it last was in the content. */
  readonly top?: number;
}

/** Virtualises a list of messages, and keeps the box that it scrolls in at the end or on the line being read. */
export class Viewport implements ReactiveController {
  /** An open approval that is out of sight. */
  missedApproval?: HTMLElement;

  readonly #host: WfElement;
  #log!: HTMLElement;
  readonly #resizes = new ResizeObserver(() => {
    this.#isSettling = true;
    this.#settle();
    this.#isSettling = false;
  });
  #isSettling = false;
  readonly #plan = new RowPlan();
  #planned?: ChatState;
  #rows: Row[] = [];
  #stale = true;
  #anchor?: Anchor;
  #held?: Held;
  /** The row with the focus or the selection stays drawn. */
  #pinned?: string;
  #scrollTop = 0;
  #loadingOlder?: Promise<void>;
  #connected?: AbortController;

  constructor(host: WfElement) {
    this.#host = host;
    host.addController(this);
  }

  get following(): boolean {
    return !this.#anchor;
  }

  hostConnected(): void {
    const log = this.#host.parentElement!;
    this.#log = log;
    this.#connected = new AbortController();
    const { signal } = this.#connected;
    log.addEventListener('scroll', () => this.#onScroll(), { signal });
    log.addEventListener('keydown', (event) => this.#onKey(event), { signal });
    log.addEventListener('click', (event) => this.#onClick(event), { signal, capture: true });
    for (const type of ['focusin', 'pointerdown']) {
      this.#host.renderRoot.addEventListener(type, (event) => this.#pinRowOf(event.target as Element), { signal });
    }
    // Whoever sends a message wants to see its reply.
    const unlisten = this.#host.chat?.listen((...[name]) => {
      if (name === 'send') this.#moveTo(undefined);
    });
    signal.addEventListener('abort', () => unlisten?.());
    this.#resizes.observe(log);
    this.#resizes.observe(this.#host);
    // Moving an element resets its scroll position.
    log.scrollTop = this.#scrollTop;
  }

  /** Following before the frame, once the reply has drawn itself, spares a second frame for the scroll event. */
  hostUpdated(): void {
    if (this.following && this.#planned?.live) queueMicrotask(() => this.#follow());
  }

  hostDisconnected(): void {
    this.#resizes.disconnect();
    this.#connected?.abort();
  }

  /** While a reply grows the plan stands, so that a token costs the same whatever the history. */
  rows(state: ChatState): Row[] {
    const { messages, live } = state;
    const before = this.#planned;
    if (this.#stale || messages !== before?.messages || live?.id !== before.live?.id) this.#replan(allMessages(state));
    this.#planned = state;
    return this.#rows;
  }

  /** Goes to the approval that is out of sight, or else to the end. */
  jump(): void {
    const card = this.missedApproval;
    this.#log.focus({ preventScroll: true });
    if (card) this.#scrollTo(card);
    else this.#moveTo(undefined);
  }

  async reveal(id: string): Promise<HTMLElement | undefined> {
    this.#pinned = id;
    this.#moveTo(this.#anchor);
    await this.#host.updateComplete;
    await new Promise(requestAnimationFrame);
    const row = this.#drawnRow(id);
    if (row) this.#scrollTo(row);
    return row;
  }

  /** The message with this id is about to be drawn in place of `row`. */
  replaceRow(row: Element, id: string): void {
    this.#pinned = id;
    this.#moveTo({ id, rowTop: topIn(this.#log, row) });
  }

  /** Brings a control to this height in the window before the next paint, and keeps it there until the reader moves. */
  holdAt(control: Element, top: number): void {
    const offset = top - this.#log.getBoundingClientRect().top;
    // By then its row has drawn itself.
    requestAnimationFrame(() => {
      this.#held = { control, offset };
      this.#returnToHeld();
    });
  }

  loadOlder(): void {
    if (this.#loadingOlder) return;
    this.#loadingOlder = this.#host.chat
      ?.loadOlder()
      .catch(console.error)
      .finally(() => {
        this.#loadingOlder = undefined;
      });
  }

  #drawnRows(): HTMLElement[] {
    return [...this.#host.renderRoot.querySelectorAll<HTMLElement>('.row')];
  }

  #drawnRow(id: string | undefined): HTMLElement | undefined {
    return this.#drawnRows().find((row) => row.dataset.id === id);
  }

  #pinRowOf(element: Element): void {
    this.#pinned = element.closest<HTMLElement>('.row')?.dataset.id ?? this.#pinned;
  }

  #replan(messages: readonly Message[]): void {
    const plan = this.#plan;
    const anchor = this.#anchor;
    const { clientHeight, scrollTop } = this.#log;
    this.#measure();
    const { message: anchored, top } = plan.find(messages, ({ id }) => id === anchor?.id);
    if (!anchored) this.#anchor = undefined;
    const viewTop = anchored ? top + scrollTop - anchor!.rowTop : top - clientHeight;
    this.#rows = plan.rows(messages, viewTop - MARGIN, viewTop + clientHeight + MARGIN, this.#pinned);
    this.#stale = false;
    // Rows can trade places with gaps and leave the whole no taller, which the observer would not report.
    this.#resizes.unobserve(this.#host);
    if (this.#host.isConnected) this.#resizes.observe(this.#host);
  }

  /** Records the heights of the drawn rows. Returns whether any had only been guessed until now. */
  #measure(): boolean {
    let hadGuess = false;
    for (const row of this.#drawnRows()) {
      const id = row.dataset.id!;
      const height = row.offsetHeight;
      if (!height) continue;
      if (!this.#plan.heights.has(id)) hadGuess = true;
      this.#plan.heights.set(id, height);
    }
    return hadGuess;
  }

  /** After the layout changed: puts the view back where the reader had it. */
  #settle(): void {
    const log = this.#log;
    if (!log.clientHeight || !this.#planned) return;
    this.#follow();
    if (this.#holdLine()) this.#anchor = this.#lineBeingRead();
    if (this.#anchor && distanceToEnd(this.#log) < 1) this.#moveTo(undefined);
    this.#scrollTop = log.scrollTop;
    if (this.#measure()) this.#moveTo(this.#anchor);
    this.#lookForApproval();
  }

  #follow(): void {
    // The reader may have scrolled since the last frame.
    this.#onScroll();
    if (this.following) this.#log.scrollTop = this.#log.scrollHeight;
    this.#scrollTop = this.#log.scrollTop;
  }

  /** Scrolls by as much as the line being read has moved. Returns whether its row is drawn. */
  #holdLine(): boolean {
    const row = this.#anchor && this.#drawnRow(this.#anchor.id);
    if (!row) return false;
    const { line, lineTop, rowTop } = this.#anchor!;
    const isLineDrawn = !!line?.getClientRects().length;
    const shift = isLineDrawn ? topIn(this.#log, line!) - lineTop! : topIn(this.#log, row) - rowTop;
    if (Math.abs(shift) >= 0.5) this.#log.scrollTop += shift;
    return true;
  }

  #returnToHeld(): void {
    const held = this.#held;
    if (!held?.control.isConnected) return;
    const top = topIn(this.#log, held.control);
    if (top === held.top) return;
    this.#log.scrollTop = top - held.offset;
    this.#scrollTop = this.#log.scrollTop;
    this.#moveTo(this.#lineBeingRead());
    this.#held = { ...held, top };
  }

  #onScroll(): void {
    this.#returnToHeld();
    const moved = this.#log.scrollTop - this.#scrollTop;
    if (!moved || !this.#planned) return;
    // The layout may have changed in this same frame.
    this.#holdLine();
    this.#scrollTop = this.#log.scrollTop;
    const distance = distanceToEnd(this.#log);
    // Content that shrinks pulls the view up by itself, and may have grown a little again since.
    const wasPulled = this.following && distance < Math.min(-moved - 1, MARGIN);
    const followsAfterDown = this.following || distance < NEAR_END;
    const followsAfterUp = distance < 1 || wasPulled;
    const follows = moved > 0 ? followsAfterDown : followsAfterUp;
    this.#moveTo(follows ? undefined : this.#lineBeingRead());
    this.#lookForApproval();
    if (moved < 0 && this.#scrollTop < MARGIN) this.loadOlder();
  }

  #scrollTo(element: Element): void {
    this.#log.scrollTop = topIn(this.#log, element) - NEAR_END;
    this.#scrollTop = this.#log.scrollTop;
    const row = element.closest<HTMLElement>('.row')!;
    this.#moveTo({ id: row.dataset.id, rowTop: topIn(this.#log, row) });
    this.#lookForApproval();
  }

  /** Smooth scrolling would be cut short by rows that turn out taller than guessed. */
  #onKey(event: KeyboardEvent): void {
    const isOnText = (event.composedPath()[0] as Element).matches('.log, .row, button, a');
    if (!isOnText || (event.key !== 'Home' && event.key !== 'End')) return;
    event.preventDefault();
    if (event.key === 'Home') this.#log.scrollTop = 0;
    else this.#moveTo(undefined);
  }

  /** What the reader unfolds grows downward, even at the end. */
  #onClick(event: Event): void {
    const unfolds = event.composedPath().some((node) => (node as Element).matches?.('[aria-expanded], summary'));
    if (unfolds) this.#moveTo(this.#lineBeingRead());
  }

  #moveTo(anchor: Anchor | undefined): void {
    if (anchor !== this.#anchor) this.#held = undefined;
    this.#anchor = anchor;
    this.#stale = true;
    this.#refresh();
  }

  /** Drawing while the observer reports would be an error in the page. */
  #refresh(): void {
    if (this.#isSettling) requestAnimationFrame(() => this.#host.requestUpdate());
    else this.#host.requestUpdate();
  }

  #lookForApproval(): void {
    const cards = [...this.#host.renderRoot.querySelectorAll<HTMLElement>('[data-asking]')];
    const missed = cards.some((card) => isInSight(this.#log, card, NEAR_END)) ? undefined : cards[0];
    if (missed !== this.missedApproval) this.#refresh();
    this.missedApproval = missed;
  }

  #lineBeingRead(): Anchor {
    const log = this.#log;
    const rows = this.#drawnRows();
    const row = rows.find((other) => isInSight(log, other));
    if (row) {
      const line = firstLineIn(log, row);
      return { id: row.dataset.id, rowTop: topIn(log, row), line, lineTop: topIn(log, line) };
    }
    // The view is over a gap, so the plan must say what belongs there.
    const start = rows[0] ? topIn(log, rows[0]) - this.#rows[0]!.gap : 0;
    const { scrollTop } = log;
    const { message, top } = this.#plan.find(allMessages(this.#planned!), (_, bottom) => start + bottom > scrollTop);
    return { id: message?.id, rowTop: start + top };
  }
}
