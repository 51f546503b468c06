import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import '../../elements/conversations/list.js';
import type { ConversationItem } from '../../elements/conversations/list.js';
import { formatNumber } from '../../i18n/format.js';
import type { WfConsole } from '../console.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';
import { titleFrom } from '../server/titles.js';

const DELETE = ['delete'] as const;

/** The first thing said in the current session, if that is on show. */
function firstWords({ messages, hasOlder }: ChatState): string {
  const start = messages.findLastIndex(({ parts }) =>
    parts.some((part) => part.type === 'notice' && part.code === 'sessionLost'),
  );
  const first = messages.find(({ role }, index) => index > start && role === 'user');
  return titleFrom(textOf(start < 0 && hasOlder ? [] : (first?.parts ?? [])));
}

/** The list of the server's sessions, and moving between them. */
export class Sessions {
  /** The session that the visitor chose, until the server has answered. */
  #wished?: string;
  #query = '';

  constructor(private readonly host: WfConsole) {
    host.addController(this);
  }

  /** The current session's. */
  get title(): string {
    const state = this.host.chat.getSnapshot();
    return this.host.server.titles.known(state.session.id ?? '') || firstWords(state);
  }

  hostUpdated(): void {
    const { connection, session } = this.host.chat.getSnapshot();
    if (connection !== 'open' || !this.#wished) return;
    if (session.id !== this.#wished) this.host.report(words(this.host, shellLabels).sessionNotResumed);
    this.#wished = undefined;
  }

  create(): void {
    this.#wished = undefined;
    this.host.clear();
    void this.host.layoutState.showChat();
  }

  render(): TemplateResult {
    const { host } = this;
    const { sessions, titles } = host.server;
    const labels = words(host, shellLabels);
    const listed = sessions.read(host);
    const { id } = host.chat.getSnapshot().session;
    const { title } = this;
    const query = this.#query;
    const pending = query && titles.pending;
    const wording = {
      conversations: labels.sessions,
      newConversation: labels.newSession,
      searchConversations: labels.searchSessions,
      noConversations: labels.noSessions,
      moreConversations: labels.moreSessions,
    };
    return html`<wf-conversation-list
        part="sessions"
        exportparts="conversation, conversation-search"
        .items=${guard([listed, titles.version, id, title, labels.emptySession], () => this.#items(id, title, labels.emptySession))}
        .found=${guard([listed, query], () => (query.length < 6 ? [] : listed?.map(({ id }) => id).filter((id) => id.includes(query))))}
        .current=${id}
        .wording=${guard(Object.values(wording), () => wording)}
        .actions=${guard([!listed], () => (listed ? DELETE : []))}
        @wf-create=${own(() => this.create())}
        @wf-select=${own(({ id }) => this.#open(id))}
        @wf-delete=${own(({ id }) => host.server.deleteSession(id).catch((error) => host.report(error)))}
        @wf-search=${own(({ query }) => this.#search(query))}
      ></wf-conversation-list>
      ${pending ? html`<p class="note muted">${labels.titlesPending(formatNumber(pending, host.settings.locale))}</p>` : nothing}
      ${
        sessions.error
          ? html`<p class="note muted">
              ${labels.sessionsUnavailable}<button @click=${() => host.server.retry()}>${labels.tryAgain}</button>
            </p>`
          : nothing
      }`;
  }

  #items(current: string | undefined, currentTitle: string, empty: string): ConversationItem[] {
    const { sessions, titles } = this.host.server;
    const items: ConversationItem[] = (sessions.value ?? []).map(({ id, updatedAt }) => ({
      id,
      updatedAt,
      // The list reads the titles of the rows that it draws or searches, so only those are fetched.
      get title() {
        const title = id === current ? titles.of(id, updatedAt) || currentTitle : titles.of(id, updatedAt);
        return title === '' ? empty : title;
      },
    }));
    const isListed = !current || items.some(({ id }) => id === current);
    return isListed ? items : [{ id: current, title: currentTitle || empty }, ...items];
  }

  #open(id: string): void {
    const { controller, layoutState, server } = this.host;
    const { session, draft, queue } = controller.getSnapshot();
    if (id !== session.id) {
      if (session.id) server.unsent.set(session.id, { draft, queue });
      // With no session to keep them for, they come along.
      controller.open({ ...(session.id ? server.unsent.get(id) : { draft, queue }), session: { id } });
      server.unsent.delete(id);
      this.#wished = id;
    }
    void layoutState.showChat();
  }

  #search(query: string): void {
    this.#query = query;
    if (!query) this.host.server.titles.cancel();
    this.host.requestUpdate();
  }
}

/** The list's events are the console's own business, not the page's. */
const own =
  (handle: (detail: { id: string; query: string }) => unknown) =>
  (event: CustomEvent): void => {
    event.stopPropagation();
    handle(event.detail);
  };
