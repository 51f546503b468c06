import { ChatError, messageOf } from '../../core/chat-error.js';

/** Set once `loadTools` has resolved. */
export let tools: typeof import('./tools.js') | undefined;

export const loadTools = async (): Promise<typeof import('./tools.js')> =>
  (tools ??= await import('./tools.js').catch((error) => {
    throw new ChatError('network', messageOf(error));
  }));
