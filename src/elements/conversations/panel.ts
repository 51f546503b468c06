import { html, type TemplateResult } from 'lit';
import type { ConversationSummary } from '../../core/store.js';
import { conversationLabels } from '../../i18n/en/conversations.js';
import type { SavedChats } from '../../storage/saved-chats.js';
import { CLOSE, icon } from '../../theme/icon.js';
import { isComposing } from '../base/keys.js';
import type { WfConversations } from './drawer.js';
import './list.js';
import { panelStyles } from './panel-styles.js';

export const styles = [panelStyles];

const ACTIONS = ['rename', 'export', 'delete'] as const;
const SEARCH_PAUSE_MS = 150;

type Problem = 'conversationActionFailed' | 'conversationUnreadable';
type Detail = Record<'id' | 'title' | 'format' | 'query', string>;

/** The drawer, from when it opens until it closes. It does what the list's events ask. */
export class Panel {
  #items?: readonly ConversationSummary[];
  #found?: readonly string[];
  #problem?: Problem;
  #search?: AbortController;
  #isListing = false;
  #isStale = false;

  constructor(
    private readonly host: WfConversations,
    private readonly saved: SavedChats,
    private readonly close: (refocus: boolean) => void,
  ) {
    host.updateComplete.then(() =>
      host.renderRoot.querySelector<HTMLElement>('.drawer')?.focus({ preventScroll: true }),
    );
    this.refresh();
  }

  /** Reads the list again, one read at a time. */
  async refresh(): Promise<void> {
    this.#isStale = true;
    if (this.#isListing) return;
    this.#isListing = true;
    while (this.#isStale) {
      this.#isStale = false;
      await this.#attempt(async () => (this.#items = await this.saved.list()));
    }
    this.#isListing = false;
  }

  render(): TemplateResult {
    const { host, saved, close } = this;
    const labels = host.strings(conversationLabels);
    const on = (work: (detail: Detail) => unknown, problem?: Problem) => (event: CustomEvent<Detail>) => {
      event.stopPropagation();
      this.#problem = undefined;
      this.#attempt(() => work(event.detail), problem);
    };
    return html`<div class="scrim" @mousedown=${(event: Event) => event.preventDefault()} @click=${() => close(true)}></div>
      <div
        class="drawer"
        part="conversations"
        role="dialog"
        aria-labelledby="heading"
        tabindex="-1"
        @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
        @focusout=${(event: FocusEvent) => this.#onFocusOut(event)}
      >
        <div class="top">
          <span id="heading">${labels.conversations}</span>
          <button class="icon" aria-label=${labels.closeConversations} title=${labels.closeConversations} @click=${() => close(true)}>
            ${icon(CLOSE)}
          </button>
        </div>
        <div role="alert">${this.#problem && labels[this.#problem]}</div>
        <wf-conversation-list
          exportparts="conversation, conversation-search"
          ?hidden=${!this.#items}
          .items=${this.#items ?? []}
          .found=${this.#found}
          .current=${host.chat?.getSnapshot().id}
          .actions=${ACTIONS}
          @wf-create=${on(() => (host.chat?.clear(), close(true)))}
          @wf-select=${on(({ id }) => saved.open(id).then(() => close(true)), 'conversationUnreadable')}
          @wf-rename=${on(({ id, title }) => this.#rename(id, title))}
          @wf-export=${on(({ id, format }) => this.#export(id, format))}
          @wf-delete=${on(({ id }) => saved.delete(id))}
          @wf-search=${on(({ query }) => this.#find(query))}
        ></wf-conversation-list>
      </div>`;
  }

  async #attempt(work: () => unknown, problem: Problem = 'conversationActionFailed'): Promise<void> {
    try {
      await work();
    } catch (error) {
      console.warn(error);
      this.#problem = problem;
    }
    this.host.requestUpdate();
  }

  #rename(id: string, title: string): void {
    this.#items = this.#items?.map((item) => (item.id === id ? { ...item, title } : item));
    this.saved.rename(id, title);
  }

  async #export(id: string, format: string): Promise<void> {
    const { host, saved } = this;
    const title =
      this.#items?.find((item) => item.id === id)?.title || host.strings(conversationLabels).untitledConversation;
    const [{ download }, messages] = await Promise.all([import('./download.js'), saved.messagesOf(id)]);
    // The key may have changed meanwhile.
    if (host.saved === saved) download(host, title, messages, format);
  }

  async #find(query: string): Promise<void> {
    this.#search?.abort();
    const { signal } = (this.#search = new AbortController());
    if (query) await new Promise((resolve) => setTimeout(resolve, SEARCH_PAUSE_MS));
    if (signal.aborted) return;
    try {
      const found = query ? await this.saved.search(query, signal) : undefined;
      if (!signal.aborted) this.#found = found;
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

export const panel = (...parts: ConstructorParameters<typeof Panel>): Panel => new Panel(...parts);
