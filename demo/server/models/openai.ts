import OpenAI from 'openai';
import { ModelError, type Model, type ToolCall } from './model.js';

export interface OpenAIOptions {
  baseURL: string;
  apiKey?: string;
  name: string;
}

/** Compatible providers stream reasoning under one of two names, neither of them OpenAI's. */
type Delta = OpenAI.ChatCompletionChunk.Choice.Delta & { reasoning_content?: string; reasoning?: string };

/** Any model behind an OpenAI-compatible chat API. */
export function openAIModel({ baseURL, apiKey, name }: OpenAIOptions): Model {
  // Retry is the visitor's choice, so a failure reaches them at once.
  const client = new OpenAI({ baseURL, apiKey, maxRetries: 0 });

  return async function* ({ messages, tools, signal }) {
    const calls = new Map<number, ToolCall>();
    let finished = false;
    let usage: OpenAI.CompletionUsage | undefined;
    try {
      const body: OpenAI.ChatCompletionCreateParamsStreaming = {
        model: name,
        messages: messages as OpenAI.ChatCompletionMessageParam[],
        tools: tools.map(({ schema, ...tool }) => ({ type: 'function', function: { ...tool, parameters: schema } })),
        stream: true,
        stream_options: { include_usage: true },
      };
      // A signal of its own, since the client never takes its listener off.
      for await (const chunk of await client.chat.completions.create(body, { signal: AbortSignal.any([signal]) })) {
        const choice = chunk.choices?.[0];
        const delta: Delta = choice?.delta ?? {};
        const reasoning = delta.reasoning_content ?? delta.reasoning;
        if (reasoning) yield { type: 'reasoning', text: reasoning };
        if (delta.content) yield { type: 'text', text: delta.content };
        for (const piece of delta.tool_calls ?? []) calls.set(piece.index, grow(calls.get(piece.index), piece));
        finished ||= Boolean(choice?.finish_reason);
        usage = chunk.usage ?? usage;
      }
    } catch (error) {
      throw toModelError(error as Error);
    }
    if (!finished) throw new ModelError('provider_error', 'The model stopped in the middle of its reply.');
    for (const call of calls.values()) yield { type: 'tool_call', call };
    if (!usage) return;
    const cached = usage.prompt_tokens_details?.cached_tokens;
    yield { type: 'usage', usage: { input: usage.prompt_tokens, output: usage.completion_tokens, cached } };
  };
}

function grow(call: ToolCall | undefined, piece: OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall): ToolCall {
  return {
    id: call?.id ?? (piece.id || `call_${crypto.randomUUID()}`),
    type: 'function',
    function: {
      name: call?.function.name || (piece.function?.name ?? ''),
      arguments: (call?.function.arguments ?? '') + (piece.function?.arguments ?? ''),
    },
  };
}

function toModelError(error: Error): ModelError {
  const { status, code, message } = error as InstanceType<typeof OpenAI.APIError>;
  // The provider's own words are left out here, because they can quote the key.
  if (status === 401 || status === 403) return new ModelError('auth_failed', 'The provider refused the API key.');
  if (status === 429) return new ModelError('rate_limited', message);
  if (/context.(length|window|size)/i.test(`${code} ${message}`)) return new ModelError('context_length', message);
  if (error instanceof OpenAI.APIConnectionTimeoutError || status === 408 || status === 504) {
    return new ModelError('timeout', message);
  }
  return new ModelError(status && status < 500 ? 'invalid_request' : 'provider_error', message);
}
