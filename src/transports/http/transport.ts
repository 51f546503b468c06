import type { Connection, Link, Transport } from '../../core/transport.js';
import type { Protocol } from './protocol.js';
import type { HttpOptions } from './request.js';
import { runsOutlivePage } from './routes.js';
import { Runner } from './runner.js';

export const httpTransport = (options: HttpOptions, connect: Transport['connect']): Transport => ({
  get resumes() {
    return runsOutlivePage(options);
  },
  connect,
});

/** A transport for a protocol whose stream ends at an approval, and whose next request carries the answers. */
export const continuingTransport = (options: HttpOptions, protocolFor: (link: Link) => Protocol): Transport =>
  httpTransport(options, (link): Connection => {
    const runner = new Runner(link, options, protocolFor(link));
    return {
      get resumes() {
        return runner.keepsRun;
      },
      send: () => runner.start(),
      continue: () => runner.start(),
      resume: () => runner.resume(),
      stop: () => runner.stop(),
    };
  });
