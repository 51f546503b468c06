import { Lazy } from '../../platform/lazy.js';

/** What showing a reply needs. Providers load it as soon as someone is about to write. */
export const transcriptView = new Lazy(() => import('../transcript/view.js'));
