import type { ChatState } from '../../core/state.js';

/** Whether the server's records may have changed between two states: a session was opened, or a run ended. */
export function hasSessionActivity(before: ChatState, after: ChatState): boolean {
  if (!after.session.id) return false;
  const hasRunEnded = !after.live && after.messages.at(-1) !== before.messages.at(-1);
  return after.session.id !== before.session.id || hasRunEnded;
}
