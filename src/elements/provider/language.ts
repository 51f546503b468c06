import type { Labels } from '../../i18n/labels.js';
import type { WfProvider } from './provider.js';

/** The language that a provider speaks. */
export class Language {
  locale?: string;

  constructor(readonly host: WfProvider) {}

  /** The language's strings with `labels` over them. It is the same object until either changes. */
  under(labels: Partial<Labels> | undefined): Partial<Labels> | undefined {
    return labels;
  }
}
