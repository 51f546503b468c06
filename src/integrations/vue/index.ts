export * from './chat.generated.js';
export * from './parts.generated.js';
export * from './console.generated.js';
export { useChat, type UseChatResult } from './use-chat.js';
export type { UseChatOptions } from '../binding/use-chat.js';
export type { FenceRendererProps, ToolRendererProps } from '../binding/drawings.js';
