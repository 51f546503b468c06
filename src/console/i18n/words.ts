import type { WfElement } from '../../elements/base/element.js';
import { Lazy } from '../../platform/lazy.js';
import type { panelLabels } from './en-panels.js';
import type { shellLabels } from './en-shell.js';

/** Every string that the console adds to the chat's. */
export type ConsoleLabels = typeof shellLabels & typeof panelLabels;

const LANGUAGES = new Map<string | undefined, Lazy<{ labels: ConsoleLabels }>>([
  ['ar', new Lazy(() => import('./ar.js'))],
  ['es', new Lazy(() => import('./es.js'))],
  ['ja', new Lazy(() => import('./ja.js'))],
  ['zh', new Lazy(() => import('./zh.js'))],
]);

/** One of the console's English tables in the visitor's language, with the host's own strings over it. */
export function words<T extends object>(host: WfElement, english: T): T {
  const language = LANGUAGES.get(host.settings.locale?.toLowerCase().split('-')[0]);
  return host.strings(language ? { ...english, ...host.use(language)?.labels } : english);
}
