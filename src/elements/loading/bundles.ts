import { Lazy } from '../../platform/lazy.js';

/** What showing a reply needs. It is fetched when the visitor first touches the chat. */
export const replyBundle = new Lazy(() => import('./reply.js'));

/** What showing tools, approvals and files needs. It is fetched at the first message or file. */
export const agentBundle = new Lazy(() => import('./agent.js'));
