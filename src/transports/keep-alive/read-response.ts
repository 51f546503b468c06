import type { Answer } from './messages.js';

/** A `Response` with one of these statuses cannot be given a body. */
const BODILESS_STATUSES = new Set([204, 205, 304]);

export const noContent = (): Response => new Response(null, { status: 204 });

/** Turns the worker's answers into what `fetch` would have given. */
export function readResponse(port: MessagePort, signal: AbortSignal): Promise<Response> {
  return new Promise((resolve, reject) => {
    const { readable, writable } = new TransformStream<Uint8Array>();
    const body = writable.getWriter();
    let written: Promise<unknown> = Promise.resolve();
    const ignoreCancelled = (): void => {};

    function fail(error: unknown): void {
      reject(error);
      // After the chunks so far, because a stream that fails throws away what is unread.
      written.then(() => body.abort(error));
    }

    signal.addEventListener('abort', () => fail(signal.reason));
    port.onmessage = ({ data: answer }: MessageEvent<Answer>) => {
      switch (answer.type) {
        case 'head': {
          const { status } = answer;
          return resolve(
            new Response(BODILESS_STATUSES.has(status) ? null : readable, { status, headers: headersOf(answer) }),
          );
        }
        case 'chunk':
          written = body.write(answer.bytes).catch(ignoreCancelled);
          return;
        case 'end':
          return body.close().catch(ignoreCancelled);
        case 'error':
          return fail(new TypeError(answer.message));
        case 'nothing-held':
          return resolve(noContent());
      }
    };
  });
}

/** `Date` moves on by the time that the response was held, since deadlines are read against the server's clock. */
function headersOf(head: Extract<Answer, { type: 'head' }>): Headers {
  const headers = new Headers(head.headers);
  const date = headers.get('date');
  if (date) headers.set('date', new Date(Date.parse(date) + Date.now() - head.at).toUTCString());
  return headers;
}
