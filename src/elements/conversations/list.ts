import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { conversationLabels } from '../../i18n/en/conversations.js';
import { formatNumber } from '../../i18n/format.js';
import { normalizeForSearch } from '../../storage/normalize-for-search.js';
import { base } from '../../theme/base.js';
import { fields } from '../../theme/fields.js';
import { icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { listStyles } from './list-styles.js';
import { Rows, type ConversationAction, type ConversationItem } from './rows.js';

export type { ConversationAction, ConversationItem };

const PLUS = 'M12 5v14M5 12h14';
const PAGE = 40;

/**
 * A list of conversations to search and choose from. It changes nothing itself: its owner answers the events.
 *
 * @fires {CustomEvent<null>} wf-create - The visitor wants a new conversation.
 * @fires {CustomEvent<{id: string}>} wf-select - The visitor chose one.
 * @fires {CustomEvent<{id: string, title: string}>} wf-rename - The visitor gave one a new name.
 * @fires {CustomEvent<{id: string, format: 'markdown' | 'json'}>} wf-export - The visitor wants one as a file.
 * @fires {CustomEvent<{id: string}>} wf-delete - The visitor confirmed deleting one.
 * @fires {CustomEvent<{query: string}>} wf-search - The search changed. Titles are filtered here; set `found` to add more.
 * @csspart conversation-search - The search box.
 * @csspart conversation - A row.
 */
@define('wf-conversation-list')
export class WfConversationList extends WfConsumer {
  static override styles = [base, fields, listStyles];

  /** In the order to show. `updatedAt` is in epoch milliseconds. */
  @property({ attribute: false }) items: readonly ConversationItem[] = [];
  /** The id of the one that is open. */
  @property() current?: string;
  /** What each row's menu offers. */
  @property({ type: Array }) actions: readonly ConversationAction[] = [];
  /** Ids that match the search though their titles do not. */
  @property({ attribute: false }) found?: readonly string[];
  /**
   * Strings for an owner whose items have another name.
   * @internal
   */
  @property({ attribute: false }) wording?: Partial<typeof conversationLabels>;

  @state() private query = '';
  @state() private limit = PAGE;

  readonly #rows = new Rows(this);
  #shown: readonly ConversationItem[] = [];

  /** @internal */
  override strings<T extends object>(english: T): T {
    return { ...super.strings(english), ...this.wording };
  }

  /** Puts the caret in the search box. */
  override focus(): void {
    this.renderRoot.querySelector('input')?.focus({ preventScroll: true });
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!['items', 'found', 'query'].some((name) => changed.has(name))) return;
    const query = normalizeForSearch(this.query);
    const found = new Set(this.found);
    const isFound = ({ id, title }: ConversationItem): boolean =>
      found.has(id) || normalizeForSearch(title ?? '').includes(query);
    this.#shown = query ? this.items.filter(isFound) : this.items;
  }

  protected override render(): TemplateResult {
    const labels = this.strings(conversationLabels);
    const { length } = this.#shown;
    return html`<div class="tools">
        <input
          class="field"
          part="conversation-search"
          type="search"
          autocomplete="off"
          aria-label=${labels.searchConversations}
          placeholder=${labels.searchConversations}
          @input=${this.#onSearch}
        />
        <button class="icon" aria-label=${labels.newConversation} title=${labels.newConversation} @click=${() => this.emit('wf-create')}>
          ${icon(PLUS)}
        </button>
      </div>
      <div class="scroller" @scroll=${this.#onScroll}>
        <p role="status" class=${length ? 'unseen' : 'muted'}>${this.#status()}</p>
        <ul aria-label=${labels.conversations} ?hidden=${!length}>
          ${repeat(
            this.#shown.slice(0, this.limit),
            ({ id }) => id,
            (item) => this.#rows.render(item),
          )}
        </ul>
        ${length > this.limit ? html`<button class="quiet more" @click=${this.#showMore}>${labels.moreConversations}</button>` : nothing}
      </div>`;
  }

  #status(): string {
    const labels = this.strings(conversationLabels);
    const { length } = this.#shown;
    if (!this.query) return length ? '' : labels.noConversations;
    return length ? labels.conversationsFound(formatNumber(length, this.settings.locale)) : labels.noConversationsFound;
  }

  #onSearch({ target }: InputEvent): void {
    this.query = (target as HTMLInputElement).value.trim();
    this.limit = PAGE;
    this.renderRoot.querySelector('.scroller')!.scrollTop = 0;
    this.emit('wf-search', { query: this.query });
  }

  #onScroll({ target }: Event): void {
    const { scrollTop, scrollHeight, clientHeight } = target as Element;
    const isNearEnd = scrollHeight - scrollTop < clientHeight * 1.5;
    if (isNearEnd && this.limit < this.#shown.length) this.limit += PAGE;
  }

  async #showMore(): Promise<void> {
    const first = this.limit;
    this.limit += PAGE;
    await this.updateComplete;
    this.renderRoot.querySelectorAll('li')[first]?.querySelector('button')?.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-conversation-list': WfConversationList;
  }
}
