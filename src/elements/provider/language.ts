import type { ReactiveController } from 'lit';
import type { Labels } from '../../i18n/labels.js';
import { Lazy } from '../../platform/lazy.js';
import type { WfElement } from '../base/element.js';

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
  readonly #host: WfElement;
  #observer?: MutationObserver;
  #cached: { translated?: Labels; overrides?: Partial<Labels>; merged?: Partial<Labels> } = {};

  constructor(host: WfElement) {
    this.#host = host;
    host.addController(this);
  }

  /** The language's strings with the host's over them. It is the same object until either changes. */
  labelsWith(overrides: Partial<Labels> | undefined): Partial<Labels> | undefined {
    const translation = TRANSLATIONS[this.locale?.split('-')[0] ?? ''];
    const translated = translation && this.#host.use(translation)?.labels;
    if (translated !== this.#cached.translated || overrides !== this.#cached.overrides) {
      this.#cached = { translated, overrides, merged: { ...translated, ...overrides } };
    }
    return this.#cached.merged;
  }

  hostConnected(): void {
    const locale = canonical(this.#watchLang(this.#host));
    if (locale !== this.locale) this.#host.requestUpdate();
    this.locale = locale;
  }

  /** The `lang` that `element` inherits, through shadow roots. Each root on the way is watched for changes. */
  #watchLang(element: Element): string {
    const root = element.getRootNode();
    this.#observer ??= new MutationObserver(() => this.hostConnected());
    this.#observer.observe(root, { subtree: true, attributeFilter: ['lang'] });
    const lang = element.closest('[lang]')?.getAttribute('lang');
    return lang ?? (root instanceof ShadowRoot ? this.#watchLang(root.host) : '');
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
