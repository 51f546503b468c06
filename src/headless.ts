export * from './core/index.js';
export type { Dynamic, HttpOptions } from './transports/http/request.js';
export { wfTransport, type WfOptions } from './transports/wf/index.js';
