import { css, html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { allMessages } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../../elements/base/consumer.js';
import { define } from '../../elements/base/element.js';
import { isComposing } from '../../elements/base/keys.js';
import { formatNumber } from '../../i18n/format.js';
import { base } from '../../theme/base.js';
import { fields } from '../../theme/fields.js';
import { CLOSE } from '../../theme/icon.js';
import { panelLabels } from '../i18n/en-panels.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';
import { iconButton } from '../shell/pieces.js';
import { hitsIn, searchable, type Hit } from './hits.js';
import { Marks, rangesIn } from './marks.js';
import { showHit } from './show-hit.js';

const UP = 'M6 15l6-6 6 6';
const DOWN = 'M6 9l6 6 6-6';
/** A half-typed word should not scroll the transcript or unfold its cards. */
const TYPING_MS = 150;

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

  @property({ attribute: false }) close!: () => void;
  @state() private needle = '';
  @state() private current?: Hit;
  @state() private earlier?: 'searchingEarlier' | 'earlierNotSearched';

  #hits: readonly Hit[] = [];
  #searched: readonly unknown[] = [];
  #typing?: ReturnType<typeof setTimeout>;
  readonly #marks = new Marks();

  override focus(): void {
    const input = this.renderRoot.querySelector('input');
    input?.focus({ preventScroll: true });
    input?.select();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#typing);
    this.#marks.show([]);
  }

  /** A growing reply is searched at each step and at its end, not at each token. */
  protected override watch({ messages, hasOlder }: ChatState): unknown[] {
    return [messages, hasOlder];
  }

  protected override willUpdate(): void {
    const { hasOlder } = this.chat!.getSnapshot();
    if (!hasOlder) this.earlier = undefined;
    else if (this.needle && !this.earlier) void this.#loadEarlier();
    this.#search();
    // The newest comes first, since that is where the reader is.
    if (this.#place < 0 && (this.current || this.#hits.length)) void this.#goTo(this.#hits.at(-1));
  }

  protected override firstUpdated(): void {
    this.focus();
  }

  protected override render(): TemplateResult {
    const labels = words(this, panelLabels);
    const name = words(this, shellLabels).findInConversation;
    const number = (value: number): string => formatNumber(value, this.settings.locale);
    const { length } = this.#hits;
    const count = length ? labels.matchOf(number(this.#place + 1), number(length)) : labels.noMatches;
    return html`<div role="search" aria-label=${name}>
        <input class="field" dir="auto" autocomplete="off" enterkeyhint="search" aria-label=${name} placeholder=${name} @input=${this.#onInput} @keydown=${this.#onKey} />
        <span class="count muted" role="status">${this.needle ? count : nothing}</span>
        ${iconButton(UP, labels.previousMatch, () => this.#step(-1))}${iconButton(DOWN, labels.nextMatch, () => this.#step(1))}
        ${iconButton(CLOSE, labels.closeFind, () => this.close())}
      </div>
      <div class="muted" role="status">${this.needle && this.earlier ? labels[this.earlier] : nothing}</div>`;
  }

  get #place(): number {
    const { current } = this;
    return this.#hits.findIndex(({ part, nth }) => part.id === current?.part.id && nth === current.nth);
  }

  #search(): void {
    const state = this.chat!.getSnapshot();
    const inputs = [this.needle, state.messages, state.live];
    if (inputs.every((input, index) => input === this.#searched[index])) return;
    this.#searched = inputs;
    this.#hits = this.needle ? hitsIn(allMessages(state), this.needle) : [];
  }

  #onInput(): void {
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#readQuery(), TYPING_MS);
  }

  /** Returns whether it has changed. */
  #readQuery(): boolean {
    const needle = searchable(this.renderRoot.querySelector('input')!.value).trim();
    if (needle === this.needle) return false;
    this.needle = needle;
    if (this.earlier === 'earlierNotSearched') this.earlier = undefined;
    void this.#goTo(undefined);
    return true;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !isComposing(event)) this.#step(event.shiftKey ? -1 : 1);
  }

  #step(by: number): void {
    if (this.#readQuery()) return;
    this.#search();
    void this.#goTo(this.#hits.at((this.#place + by) % this.#hits.length));
  }

  async #goTo(hit: Hit | undefined): Promise<void> {
    this.current = hit;
    if (!hit) return this.#marks.show([]);
    const transcript = (this.getRootNode() as ShadowRoot).querySelector('wf-transcript')!;
    const isWanted = (): boolean => this.isConnected && this.current === hit;
    const range = await showHit(transcript, hit, this.needle, isWanted);
    if (isWanted()) this.#marks.show(rangesIn(transcript, this.needle), range);
  }

  /** One page. While there are more, the update that follows asks for the next. */
  async #loadEarlier(): Promise<void> {
    this.earlier = 'searchingEarlier';
    const { chat } = this;
    const before = chat!.getSnapshot().messages;
    await chat!.loadOlder().catch(() => {});
    if (this.isConnected) this.earlier = chat!.getSnapshot().messages === before ? 'earlierNotSearched' : undefined;
  }
}

export const render = (close: () => void): TemplateResult => html`<wf-console-find .close=${close}></wf-console-find>`;
