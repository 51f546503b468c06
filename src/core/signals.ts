import type { Change } from './changes.js';
import type { Draft, ErrorPart, Message, NewPart, ToolPart } from './model.js';
import { toolAsking } from './select.js';
import type { ChatState } from './state.js';

/** What a controller tells its listeners, at once, and what each gets. */
export interface ChatSignals {
  /** A message is about to be sent or queued. A listener that returns `false` cancels it. */
  send: Draft;
  /** A run ended, however it did. */
  done: { message: Message };
  error: NewPart<ErrorPart>;
  approval: { tool: ToolPart };
  /** Another conversation is on show. */
  conversation: { id: string };
  /** Every wire event, unknown ones too. `exact` is its JSON, present only where `data` had to round a number. */
  event: { name: string; data: unknown; exact?: string };
}

export type ChatListener = (
  ...signal: { [Name in keyof ChatSignals]: [name: Name, detail: ChatSignals[Name]] }[keyof ChatSignals]
) => boolean | void;

export type Signal = Parameters<ChatListener>;

/** The signal that a change gives, if any. */
export function signalFor(change: Change, before: ChatState, state: ChatState): Signal | undefined {
  if (state.id !== before.id) return ['conversation', { id: state.id }];
  switch (change.type) {
    case 'part': {
      // An error in sending answers shows on their card instead.
      const isShown = change.part.type === 'error' && !change.within?.length && before.run?.status !== 'continuing';
      return isShown ? ['error', change.part as NewPart<ErrorPart>] : undefined;
    }
    case 'approval': {
      const tool = toolAsking(state.live, change.approval.id);
      const isNew = tool && tool.id !== toolAsking(before.live, change.approval.id)?.id;
      return isNew ? ['approval', { tool }] : undefined;
    }
    case 'run-end': {
      const isStillWaiting = before.run?.status === 'waiting' && state.run;
      return isStillWaiting ? undefined : ['done', { message: state.live ?? state.lastReply! }];
    }
    default:
      return undefined;
  }
}
