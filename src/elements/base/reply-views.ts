import { Lazy } from '../../platform/lazy.js';

/** What showing a reply needs. Providers load both as soon as someone is about to write. */
export const transcriptView = new Lazy(() => import('../transcript/view.js'));
export const markdownView = new Lazy(() => import('../markdown/view.js'));
