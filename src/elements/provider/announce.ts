import type { ChatListener } from '../../core/signals.js';
import { textOf, versionsOf } from '../../core/select.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { formatNumber } from '../../i18n/format.js';
import type { WfElement } from '../base/element.js';

/** Longer than this, a reply is better read in the log, at the listener's own pace. */
const LONGEST = 1000;
/** By then the screen reader has it, and someone reading the page should not meet it again. */
const KEPT_MS = 3000;

const LEADING_THOUGHT = /^\s*<think>[^]*?<\/think>/;
/** Link targets, the markers that start a line, and inline markers and rules. */
const MARKS = /\]\([^)]*\)|^[#> -]+|[*`|[\]]|~~|-{3,}/gm;

/** Markdown without the marks that a screen reader would spell out. */
const speakable = (markdown: string): string =>
  markdown.replace(LEADING_THOUGHT, '').slice(0, LONGEST).replace(MARKS, '');

/** Says each reply, approval and error once, in the provider's live region. */
export function announce(host: WfElement, ...[name, detail]: Parameters<ChatListener>): void {
  const labels = host.strings(transcriptLabels);
  if (name === 'error') say(host, `${labels[`${detail.code}Error`]} ${detail.message?.slice(0, LONGEST) ?? ''}`);
  if (name === 'approval') say(host, `${labels.approvalNeeded}: ${detail.tool.name}`);
  if (name === 'done' && detail.message.status === 'stopped') say(host, labels.stopped);
  if (name === 'done' && detail.message.status === 'done') say(host, speakable(textOf(detail.message.parts)));
}

/** Says which version of a message is now on show. */
export function announceVersion(host: WfElement, messageId: string): void {
  const state = host.chat!.getSnapshot();
  const message = state.messages.find(({ id }) => id === messageId);
  if (!message) return;
  const versions = versionsOf(state, message);
  const format = (count: number): string => formatNumber(count, host.settings.locale);
  say(host, host.strings(transcriptLabels).versionOf(format(versions.indexOf(message) + 1), format(versions.length)));
}

function say(host: WfElement, words: string): void {
  const line = document.createElement('p');
  line.textContent = words;
  host.shadowRoot?.querySelector('[aria-live]')?.append(line);
  setTimeout(() => line.remove(), KEPT_MS);
}
