import type { ReactiveController } from 'lit';
import type { Labels } from '../../i18n/labels.js';
import { Lazy } from '../../platform/lazy.js';
import type { WfProvider } from './provider.js';

const TRANSLATIONS: Record<string, Lazy<{ labels: Labels }>> = {
  ar: new Lazy(() => import('../../i18n/locales/ar.js')),
  es: new Lazy(() => import('../../i18n/locales/es.js')),
  ja: new Lazy(() => import('../../i18n/locales/ja.js')),
  zh: new Lazy(() => import('../../i18n/locales/zh.js')),
};

/** The language that a provider speaks: the `lang` that it inherits, as that changes. */
export class Language implements ReactiveController {
  /** A tag that `Intl` accepts. */
  locale?: string;
  readonly #host: WfProvider;
  #observer?: MutationObserver;
  #merged: (Partial<Labels> | undefined)[] = [];

  constructor(host: WfProvider) {
    this.#host = host;
    host.addController(this);
  }

  /** The language's strings with `labels` over them. It is the same object until either changes. */
  under(labels: Partial<Labels> | undefined): Partial<Labels> | undefined {
    const translation = TRANSLATIONS[this.locale?.split('-')[0] ?? ''];
    const translated = translation && this.#host.use(translation)?.labels;
    if (translated !== this.#merged[0] || labels !== this.#merged[1]) {
      this.#merged = [translated, labels, { ...translated, ...labels }];
    }
    return this.#merged[2];
  }

  hostConnected(): void {
    const observer = (this.#observer ??= new MutationObserver(() => this.hostConnected()));
    let lang: string | null | undefined;
    for (let element: Element | undefined = this.#host; element && lang == null;) {
      const root = element.getRootNode();
      observer.observe(root, { subtree: true, attributeFilter: ['lang'] });
      lang = element.closest('[lang]')?.getAttribute('lang');
      element = (root as Partial<ShadowRoot>).host;
    }
    const locale = canonical(lang ?? '');
    if (locale !== this.locale) this.#host.requestUpdate();
    this.locale = locale;
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }
}

function canonical(lang: string): string | undefined {
  try {
    // Servers often write POSIX names, such as zh_CN.
    return Intl.getCanonicalLocales(lang.trim().replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}
