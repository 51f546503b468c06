import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import '../../elements/conversations/list.js';
import type { ConversationItem } from '../../elements/conversations/list.js';
import type { I18n } from '../i18n/translate.js';
import type { ListedSession } from '../server/parse.js';
import type { Titles } from './titles.js';

/** A shorter query would match many ids by chance. */
const MIN_ID_QUERY_LENGTH = 6;

export interface SessionListProps {
  /** The server's sessions, once they have loaded. */
  readonly listed?: readonly ListedSession[];
  readonly hasFailed: boolean;
  readonly titles: Titles;
  readonly currentId?: string;
  readonly currentTitle: string;
  readonly query: string;
  onCreate(): void;
  onSelect(id: string): void;
  onDelete(id: string): void;
  onSearch(query: string): void;
  onRetry(): void;
}

export function renderSessionList(i18n: I18n, props: SessionListProps): TemplateResult {
  const { labels } = i18n;
  const { listed, titles, currentId, currentTitle, query } = props;
  const canDelete = listed !== undefined;
  const itemInputs = [listed, titles.version, currentId, currentTitle, labels.emptySession];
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
      .items=${guard(itemInputs, () => listItems(props, labels.emptySession))}
      .found=${guard([listed, query], () => matchingIds(props))}
      .current=${currentId}
      .wording=${guard(Object.values(wording), () => wording)}
      .actions=${guard([canDelete], () => (canDelete ? ['delete'] : []))}
      @wf-create=${withoutBubbling(props.onCreate)}
      @wf-select=${withoutBubbling<{ id: string }>(({ id }) => props.onSelect(id))}
      @wf-delete=${withoutBubbling<{ id: string }>(({ id }) => props.onDelete(id))}
      @wf-search=${withoutBubbling<{ query: string }>((detail) => props.onSearch(detail.query))}
    ></wf-conversation-list>
    ${renderSearchProgress(i18n, props)}${renderListFailure(i18n, props)}`;
}

function renderSearchProgress({ labels, formatNumber }: I18n, { query, titles }: SessionListProps): unknown {
  if (!query || !titles.pendingCount) return nothing;
  return html`<p class="note muted">${labels.titlesPending(formatNumber(titles.pendingCount))}</p>`;
}

function renderListFailure({ labels }: I18n, { hasFailed, onRetry }: SessionListProps): unknown {
  if (!hasFailed) return nothing;
  return html`<p class="note muted">
    ${labels.sessionsUnavailable}<button @click=${onRetry}>${labels.tryAgain}</button>
  </p>`;
}

function listItems(props: SessionListProps, emptyTitle: string): ConversationItem[] {
  const { listed = [], titles, currentId, currentTitle } = props;
  const items: ConversationItem[] = listed.map(({ id, updatedAt }) => ({
    id,
    updatedAt,
    // The list reads the titles of the rows that it draws or searches, so only those are fetched.
    get title() {
      const title = titles.request(id, updatedAt);
      if (id === currentId) return title || currentTitle || emptyTitle;
      return title === '' ? emptyTitle : title;
    },
  }));
  if (currentId && !listed.some(({ id }) => id === currentId)) {
    items.unshift({ id: currentId, title: currentTitle || emptyTitle });
  }
  return items;
}

function matchingIds({ listed = [], query }: SessionListProps): string[] {
  if (query.length < MIN_ID_QUERY_LENGTH) return [];
  return listed.map(({ id }) => id).filter((id) => id.includes(query));
}

/** The list's events are not part of the console's API, so the page must not receive them. */
function withoutBubbling<Detail>(handle: (detail: Detail) => void): (event: CustomEvent<Detail>) => void {
  return (event) => {
    event.stopPropagation();
    handle(event.detail);
  };
}
