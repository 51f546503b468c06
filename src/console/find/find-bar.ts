import { css, html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { allMessages } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../../elements/base/consumer.js';
import { define } from '../../elements/base/element.js';
import { isComposing } from '../../elements/base/keys.js';
import { base } from '../../theme/base.js';
import { fields } from '../../theme/fields.js';
import { CLOSE } from '../../theme/icon.js';
import { iconButton } from '../common/icon-button.js';
import { panelLabels } from '../i18n/en-panels.js';
import { translate } from '../i18n/translate.js';
import { Highlighter } from './highlighter.js';
import { findHits, toSearchable, type Hit } from './hits.js';
import { findRanges } from './ranges.js';
import { showHit } from './show-hit.js';

const UP = 'M6 15l6-6 6 6';
const DOWN = 'M6 9l6 6 6-6';
/** A half-typed word should not scroll the transcript or expand its cards. */
const DEBOUNCE_MS = 150;

const styles = css`
  :host {
    padding-block: 6px;
    padding-inline: 18px 10px;
    border-block-end: 1px solid var(--_border);
  }
  [role='search'] {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  .field {
    min-inline-size: 0;
    padding-block: 3px;
  }
  .count {
    flex: none;
    padding-inline: 8px;
    font-variant-numeric: tabular-nums;
  }
`;

/**
 * Searches the conversation's state, so it finds what is not drawn, and loads the history that is not here yet.
 * @internal
 */
@define('wf-console-find')
export class FindBar extends WfConsumer {
  static override styles = [base, fields, styles];

  @property({ attribute: false }) onClose!: () => void;
  /** What was typed, after `toSearchable`. */
  @state() private query = '';
  @state() private current?: Hit;
  /** The key of the label that says how the search of earlier history is going. */
  @state() private historyStatus?: 'searchingEarlier' | 'earlierNotSearched';

  #hits: readonly Hit[] = [];
  /** What `#hits` was computed from. */
  #searchInputs: readonly unknown[] = [];
  #debounceTimer?: ReturnType<typeof setTimeout>;
  readonly #highlighter = new Highlighter();

  override focus(): void {
    const input = this.renderRoot.querySelector('input');
    input?.focus({ preventScroll: true });
    input?.select();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#debounceTimer);
    this.#highlighter.clear();
  }

  /** A streaming reply is searched when the visitor steps to another hit and when it ends, not at each token. */
  protected override watch({ messages, hasOlder }: ChatState): unknown[] {
    return [messages, hasOlder];
  }

  protected override willUpdate(): void {
    const { hasOlder } = this.chat!.getSnapshot();
    if (!hasOlder) this.historyStatus = undefined;
    else if (this.query && !this.historyStatus) void this.#loadOlderPage();
    this.#search();
    // The search starts at the newest hit, since that is where the reader is.
    const newest = this.#hits.at(-1);
    if (this.#currentIndex < 0 && newest !== this.current) void this.#goTo(newest);
  }

  protected override firstUpdated(): void {
    this.focus();
  }

  protected override render(): TemplateResult {
    const { labels, formatNumber } = translate(this, panelLabels);
    const total = this.#hits.length;
    const count = total ? labels.matchOf(formatNumber(this.#currentIndex + 1), formatNumber(total)) : labels.noMatches;
    return html`<div role="search" aria-label=${labels.findInConversation}>
        <input
          class="field"
          dir="auto"
          autocomplete="off"
          enterkeyhint="search"
          aria-label=${labels.findInConversation}
          placeholder=${labels.findInConversation}
          @input=${this.#onInput}
          @keydown=${this.#onKeyDown}
        />
        <span class="count muted" role="status">${this.query ? count : nothing}</span>
        ${iconButton(UP, labels.previousMatch, () => this.#step(-1))}
        ${iconButton(DOWN, labels.nextMatch, () => this.#step(1))}
        ${iconButton(CLOSE, labels.closeFind, () => this.onClose())}
      </div>
      <div class="muted" role="status">${this.query && this.historyStatus ? labels[this.historyStatus] : nothing}</div>`;
  }

  get #currentIndex(): number {
    const { current } = this;
    return this.#hits.findIndex((hit) => hit.part.id === current?.part.id && hit.indexInPart === current.indexInPart);
  }

  get #typedQuery(): string {
    return toSearchable(this.renderRoot.querySelector('input')!.value).trim();
  }

  #search(): void {
    const state = this.chat!.getSnapshot();
    const inputs = [this.query, state.messages, state.live];
    if (inputs.every((input, index) => input === this.#searchInputs[index])) return;
    this.#searchInputs = inputs;
    this.#hits = this.query ? findHits(allMessages(state), this.query) : [];
  }

  #onInput(): void {
    clearTimeout(this.#debounceTimer);
    this.#debounceTimer = setTimeout(() => this.#applyTypedQuery(), DEBOUNCE_MS);
  }

  #applyTypedQuery(): void {
    if (this.#typedQuery === this.query) return;
    this.query = this.#typedQuery;
    if (this.historyStatus === 'earlierNotSearched') this.historyStatus = undefined;
    void this.#goTo(undefined);
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !isComposing(event)) this.#step(event.shiftKey ? -1 : 1);
  }

  /** Goes to the next or the previous hit, wrapping round. A query that is still being debounced is searched instead. */
  #step(direction: 1 | -1): void {
    if (this.#typedQuery !== this.query) {
      this.#applyTypedQuery();
      return;
    }
    this.#search();
    const total = this.#hits.length;
    void this.#goTo(total ? this.#hits.at((this.#currentIndex + direction) % total) : undefined);
  }

  async #goTo(hit: Hit | undefined): Promise<void> {
    this.current = hit;
    if (!hit) {
      this.#highlighter.clear();
      return;
    }
    const transcript = (this.getRootNode() as ShadowRoot).querySelector('wf-transcript')!;
    const isStillCurrent = (): boolean => this.isConnected && this.current === hit;
    const range = await showHit(transcript, hit, this.query, isStillCurrent);
    if (isStillCurrent()) this.#highlighter.show(findRanges(transcript, this.query), range);
  }

  /** While there are more pages, the update that follows loads the next. */
  async #loadOlderPage(): Promise<void> {
    this.historyStatus = 'searchingEarlier';
    const chat = this.chat!;
    const before = chat.getSnapshot().messages;
    // A failure shows below, as messages that did not change.
    await chat.loadOlder().catch(() => {});
    if (!this.isConnected) return;
    const hasLoaded = chat.getSnapshot().messages !== before;
    this.historyStatus = hasLoaded ? undefined : 'earlierNotSearched';
  }
}
