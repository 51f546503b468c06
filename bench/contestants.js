/** Each has a file in `adapters/`. The usual winner is first, so that the others can be stopped once they pass it. */
export const PEERS = ['streamdown', 'deep-chat', 'nlux'];

export const CONTESTANTS = ['wf-chat', 'wf-console', 'react', 'vue', 'floor', ...PEERS];
