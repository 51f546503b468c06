import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { ConversationSummary } from '../../core/store.js';
import { conversationLabels } from '../../i18n/en/conversations.js';
import { Lazy } from '../../platform/lazy.js';
import type { SavedChats } from '../../storage/saved-chats.js';
import { base } from '../../theme/base.js';
import { CLOSE, icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { isComposing } from '../base/keys.js';
import './list.js';
import { panelStyles } from './panel-styles.js';

/** Exporting reads Markdown, so it comes with the whole lexer. */
const exporter = new Lazy(() => import('./download.js'));

const ACTIONS = ['rename', 'export', 'delete'] as const;
const SEARCH_PAUSE_MS = 150;

type Problem = 'conversationActionFailed' | 'conversationUnreadable';
type Detail = Record<'id' | 'title' | 'format' | 'query', string>;

/**
 * The open drawer. It does what its list's events ask.
 * @internal
 */
@define('wf-conversation-panel')
export class WfConversationPanel extends WfConsumer {
  static override styles = [base, panelStyles];

  @property({ attribute: false }) saved!: SavedChats;
  @property({ attribute: false }) close!: (refocus: boolean) => void;

  @state() private items?: readonly ConversationSummary[];
  @state() private found?: readonly string[];
  @state() private problem?: Problem;

  #search?: AbortController;
  #isListing = false;
  #isStale = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.saved.addEventListener('change', this.#refresh);
    this.#refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.saved.removeEventListener('change', this.#refresh);
  }

  protected override firstUpdated(): void {
    this.renderRoot.querySelector<HTMLElement>('.drawer')!.focus({ preventScroll: true });
  }

  /** Reads the list again, one read at a time. */
  readonly #refresh = async (): Promise<void> => {
    this.#isStale = true;
    if (this.#isListing) return;
    this.#isListing = true;
    while (this.#isStale) {
      this.#isStale = false;
      await this.#attempt(async () => {
        this.items = await this.saved.list();
      });
    }
    this.#isListing = false;
  };

  protected override render(): TemplateResult {
    const { saved, close } = this;
    const labels = this.strings(conversationLabels);
    const handle = (work: (detail: Detail) => unknown, problem?: Problem) => (event: CustomEvent<Detail>) => {
      event.stopPropagation();
      this.problem = undefined;
      this.#attempt(() => work(event.detail), problem);
    };
    return html`<div class="scrim" @mousedown=${(event: Event) => event.preventDefault()} @click=${() => close(true)}></div>
      <div
        class="drawer"
        part="conversations"
        role="dialog"
        aria-labelledby="heading"
        tabindex="-1"
        @keydown=${this.#onKey}
        @focusout=${this.#onFocusOut}
      >
        <div class="top">
          <span id="heading">${labels.conversations}</span>
          <button class="icon" aria-label=${labels.closeConversations} title=${labels.closeConversations} @click=${() => close(true)}>
            ${icon(CLOSE)}
          </button>
        </div>
        <div role="alert">${this.problem && labels[this.problem]}</div>
        <wf-conversation-list
          exportparts="conversation, conversation-search"
          ?hidden=${!this.items}
          .items=${this.items ?? []}
          .found=${this.found}
          .current=${this.chat?.getSnapshot().id}
          .actions=${ACTIONS}
          @wf-create=${handle(() => this.#create())}
          @wf-select=${handle(({ id }) => saved.open(id).then(() => close(true)), 'conversationUnreadable')}
          @wf-rename=${handle(({ id, title }) => this.#rename(id, title))}
          @wf-export=${handle(({ id, format }) => this.#export(id, format))}
          @wf-delete=${handle(({ id }) => saved.delete(id))}
          @wf-search=${handle(({ query }) => this.#find(query))}
        ></wf-conversation-list>
      </div>`;
  }

  async #attempt(work: () => unknown, problem: Problem = 'conversationActionFailed'): Promise<void> {
    try {
      await work();
    } catch (error) {
      console.warn(error);
      this.problem = problem;
    }
  }

  #create(): void {
    this.chat?.clear();
    this.close(true);
  }

  #rename(id: string, title: string): void {
    this.items = this.items?.map((item) => (item.id === id ? { ...item, title } : item));
    this.saved.rename(id, title);
  }

  async #export(id: string, format: string): Promise<void> {
    const title =
      this.items?.find((item) => item.id === id)?.title || this.strings(conversationLabels).untitledConversation;
    const [{ download }, messages] = await Promise.all([exporter.load(), this.saved.messagesOf(id)]);
    // The key may have changed meanwhile.
    if (!this.saved.isClosed) download(this, title, messages, format);
  }

  async #find(query: string): Promise<void> {
    this.#search?.abort();
    this.#search = new AbortController();
    const { signal } = this.#search;
    if (query) await new Promise((resolve) => setTimeout(resolve, SEARCH_PAUSE_MS));
    if (signal.aborted) return;
    try {
      const found = query ? await this.saved.search(query, signal) : undefined;
      if (!signal.aborted) this.found = found;
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    // A launcher or a dialog around the chat stays open.
    event.stopPropagation();
    if (isComposing(event)) return;
    event.preventDefault();
    this.close(true);
  }

  /** It is not modal, so it gets out of the way when the focus moves to something that it may cover. */
  #onFocusOut({ currentTarget, relatedTarget }: FocusEvent): void {
    if (relatedTarget && !(currentTarget as Node).contains(relatedTarget as Node)) this.close(false);
  }
}
