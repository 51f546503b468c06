import { html, nothing, type TemplateResult } from 'lit';
import type { Message } from '../../core/model.js';
import { versionsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { childrenOf } from '../../core/tree.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { formatNumber } from '../../i18n/format.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import type { ListHost } from './list-host.js';

const CHEVRON_BACK = 'M15 6l-6 6 6 6';

/** Where a message stands among its versions, and the neighbours that the visitor can switch to. */
interface Place {
  readonly position: number;
  readonly count: number;
  readonly previous?: Message;
  readonly next?: Message;
}

function placeOf(message: Message, state: ChatState): Place {
  const { tree, messages, live } = state;
  if (message === live) {
    // It is not in the tree yet, and is the newest. This runs for each token, so it must not search.
    const hasBranches = tree.length > messages.length;
    const count = hasBranches ? childrenOf(tree, messages.at(-1)?.id).length + 1 : 1;
    return { position: count, count };
  }
  const versions = versionsOf(state, message);
  const index = versions.findIndex(({ id }) => id === message.id);
  const place = { position: index + 1, count: versions.length };
  return live ? place : { ...place, previous: versions[index - 1], next: versions[index + 1] };
}

/** The buttons that switch between a message's versions, or `nothing` if it has no others. */
export function renderVersions(list: ListHost, message: Message, state: ChatState): TemplateResult | typeof nothing {
  const { position, count, previous, next } = placeOf(message, state);
  if (count < 2 || !state.capabilities.rewrite) return nothing;
  const labels = list.strings(transcriptLabels);
  const shownPosition = formatNumber(position, list.settings.locale);
  const shownCount = formatNumber(count, list.settings.locale);
  const button = (name: string, label: string, path: string, version: Message | undefined): TemplateResult =>
    html`<button
      class="icon"
      name=${name}
      aria-label=${label}
      title=${label}
      ?disabled=${!version}
      @click=${({ currentTarget }: Event) => list.switchVersion(version!.id, currentTarget as HTMLButtonElement)}
    >
      <span class="chevron">${icon(path)}</span>
    </button>`;
  return html`<div class="versions" part="versions" role="group" aria-label=${labels.versionOf(shownPosition, shownCount)}>
    ${button('previous', labels.previousVersion, CHEVRON_BACK, previous)}
    <span>${shownPosition} / ${shownCount}</span>
    ${button('next', labels.nextVersion, CHEVRON, next)}
  </div>`;
}
