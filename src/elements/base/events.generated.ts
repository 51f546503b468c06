// Written by `npm run manifest` from the elements and their JSDoc. Do not edit.
import type { Decision, Draft } from '../../core/model.js';
import type { ChatSignals } from '../../core/signals.js';

declare global {
  interface GlobalEventHandlersEventMap {
    'wf-approval': CustomEvent<ChatSignals['approval']>;
    'wf-conversation': CustomEvent<ChatSignals['conversation']>;
    'wf-decision': CustomEvent<{ id: string; decision: Decision }>;
    'wf-done': CustomEvent<ChatSignals['done']>;
    'wf-error': CustomEvent<ChatSignals['error']>;
    'wf-event': CustomEvent<ChatSignals['event']>;
    'wf-panel': CustomEvent<{ panel?: string }>;
    'wf-send': CustomEvent<ChatSignals['send']> | CustomEvent<Draft>;
    'wf-stop': CustomEvent<null>;
    'wf-storage-error': CustomEvent<{ error: unknown }>;
    'wf-toggle': CustomEvent<{ open: boolean }>;
  }
}
