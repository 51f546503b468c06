import type { Link } from '../../core/transport.js';
import { Lazy } from '../../platform/lazy.js';
import type { HttpOptions } from '../http/request.js';
import type { HeldRuns } from './held-runs.js';

const code = new Lazy(() => import('./held-runs.js'));

/** One link's stand-in for `fetch`, which has the browser keep its runs. The code for that loads only if it is on. */
export class KeepAlive {
  /** The worker could not be used, so the latest run ends with the page. */
  hasFallenBack = false;
  #runs?: HeldRuns;

  constructor(
    private readonly link: Link,
    private readonly options: HttpOptions,
  ) {
    if (this.isOn) this.#load();
  }

  get isOn(): boolean {
    const { keepAlive, storageKey, resume } = this.options;
    return !!(keepAlive && storageKey) && !resume;
  }

  readonly fetch: typeof fetch = async (url, init = {}) => {
    await this.#load();
    const response = await this.#runs?.answer(String(url), init);
    const isStart = url === this.options.endpoint;
    if (isStart) this.hasFallenBack = !response;
    if (response) return response;
    // With no worker the page makes the run's request, and nothing is ever held.
    if (!isStart) return new Response(null, { status: 204 });
    return (this.options.fetch ?? fetch)(url, init);
  };

  async #load(): Promise<void> {
    await code.settled();
    if (code.module) this.#runs ??= new code.module.HeldRuns(this.link, this.options);
  }
}
