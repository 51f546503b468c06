/** A worker that takes longer than this to start must not hold the visitor's message up. */
const START_TIMEOUT_MS = 3000;

interface UrlPolicy {
  createScriptURL(url: string): string;
}

declare const trustedTypes: { createPolicy(name: string, rules: UrlPolicy): UrlPolicy } | undefined;

/** A page may allow a policy to be made only once. */
let policy: UrlPolicy | undefined;

function workerUrl(): string {
  // Without the query, Vite may turn the file into a `data:` URL, and such a worker has no origin and no cookies.
  const { href } = new URL('./worker.js?no-inline', import.meta.url);
  if (typeof trustedTypes === 'undefined') return href;
  policy ??= trustedTypes.createPolicy('wf-chat', { createScriptURL: () => href });
  return policy.createScriptURL(href);
}

/**
 * A new port to the worker, which is started if it is not running, so one that has crashed is replaced. Rejects with
 * the reason if the browser cannot run it, or would not let it outlive the page.
 */
export async function openPort(): Promise<MessagePort> {
  let canOutlivePage = false;
  const options = {
    type: 'module' as const,
    // A browser reads only the options that it knows.
    get extendedLifetime(): boolean {
      canOutlivePage = true;
      return true;
    },
  };
  const worker = new SharedWorker(workerUrl(), options);
  if (!canOutlivePage) throw new Error('This browser has no extendedLifetime for workers.');
  await new Promise((resolve, reject) => {
    worker.port.onmessage = resolve;
    worker.onerror = () => reject(new Error('Its worker did not load.'));
    setTimeout(() => reject(new Error('Its worker did not start in time.')), START_TIMEOUT_MS);
  });
  return worker.port;
}
