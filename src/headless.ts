export * from './core/index.js';
export type { Dynamic, HttpOptions } from './transports/http/request.js';
export { wfTransport, type WfOptions } from './transports/wf/index.js';
export { agUiTransport } from './transports/ag-ui/index.js';
export { aiSdkTransport } from './transports/ai-sdk/index.js';
export { openAiTransport } from './transports/openai/index.js';
export { replayTransport, type ReplayOptions } from './transports/replay/index.js';
export type { RunFile } from './transports/replay/run-file.js';
export { channelTransport, type ChannelOptions, type SocketAddress } from './transports/channel/index.js';
