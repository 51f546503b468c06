import type { WfElement } from '../../elements/base/element.js';
import { statusLabels } from '../../i18n/en/status.js';
import { formatNumber } from '../../i18n/format.js';
import { Lazy } from '../../platform/lazy.js';
import { shellLabels } from './en-shell.js';
import type { ConsoleLabels } from './labels.js';

const LANGUAGES = new Map<string | undefined, Lazy<{ labels: ConsoleLabels }>>([
  ['ar', new Lazy(() => import('./ar.js'))],
  ['es', new Lazy(() => import('./es.js'))],
  ['ja', new Lazy(() => import('./ja.js'))],
  ['zh', new Lazy(() => import('./zh.js'))],
]);

const COMMON_LABELS = { ...statusLabels, ...shellLabels };

/** Strings and numbers in the visitor's language. */
export interface I18n<ExtraLabels = object> {
  readonly labels: typeof COMMON_LABELS & ExtraLabels;
  formatNumber(value: number, options?: Intl.NumberFormatOptions): string;
}

/**
 * Translates the common strings and `extraLabels` for an element. The host page's own strings come first.
 * They are English until the language has loaded, and the element then updates.
 */
export function translate<ExtraLabels extends object>(
  element: WfElement,
  extraLabels?: ExtraLabels,
): I18n<ExtraLabels> {
  const { locale } = element.settings;
  const language = LANGUAGES.get(locale?.toLowerCase().split('-')[0]);
  const translated = language && element.use(language)?.labels;
  return {
    labels: element.strings({ ...COMMON_LABELS, ...(extraLabels as ExtraLabels), ...translated }),
    formatNumber: (value, options) => formatNumber(value, locale, options),
  };
}
