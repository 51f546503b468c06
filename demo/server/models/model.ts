import { z } from 'zod';

const contentPart = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image_url'), image_url: z.object({ url: z.string() }) }),
]);

const toolCall = z.object({
  id: z.string(),
  type: z.literal('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

/** A message as both the `wf:` protocol and OpenAI's chat API write it. */
export const chatMessage = z.object({
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(contentPart)], 'Expected text, or text and image_url parts').nullish(),
  reasoning_content: z.string().optional(),
  tool_calls: z.array(toolCall).optional(),
  tool_call_id: z.string().optional(),
});

export type ChatMessage = z.infer<typeof chatMessage>;
export type ToolCall = z.infer<typeof toolCall>;

export interface Usage {
  input: number;
  output: number;
  /** The part of `input` that the provider had cached, if it says. */
  cached?: number;
}

export type ModelEvent =
  | { type: 'reasoning' | 'text'; text: string }
  | { type: 'tool_call'; call: ToolCall }
  | { type: 'usage'; usage: Usage };

export interface ModelRequest {
  messages: ChatMessage[];
  tools: { name: string; description: string; schema: Record<string, unknown> }[];
  signal: AbortSignal;
}

/** One call to a model: a conversation goes in, and the next message streams out. */
export type Model = (request: ModelRequest) => AsyncIterable<ModelEvent>;

/** A model's failure, under the `wf:` protocol's code for it. */
export class ModelError extends Error {
  constructor(
    readonly code: 'auth_failed' | 'rate_limited' | 'context_length' | 'timeout' | 'invalid_request' | 'provider_error',
    message: string,
  ) {
    super(message);
  }
}
