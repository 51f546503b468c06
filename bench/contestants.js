// Each has a file in `adapters/`.

/** The peers for text. The usual winner is first, so that the others can be stopped once they pass it. */
export const PEERS = ['streamdown', 'deep-chat', 'nlux'];

/** The peer for tool calls and approvals. */
export const AGENT_PEER = 'assistant-ui';

export const CONTESTANTS = ['wf-chat', 'wf-console', 'react', 'vue', 'floor', ...PEERS, AGENT_PEER];
