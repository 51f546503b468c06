import type { ChatMessage, Usage } from '../models/model.js';
import type { Progress, ToolOutput } from './tools.js';

export interface Call {
  id: string;
  name: string;
  args: unknown;
}

export type Decision =
  | { decision: 'approved' }
  | { decision: 'modified'; modifiedArgs: unknown }
  | { decision: 'rejected'; note?: string }
  | { decision: 'expired' };

export type ToolResult =
  ({ ok: true } & ToolOutput) | { ok: false; code: 'rejected' | 'timeout' | 'tool_error'; text: string };

/** All that the loop says. Each protocol turns these into its own frames. */
export type AgentEvent =
  | { type: 'round_start' | 'round_end' }
  | { type: 'reasoning' | 'text'; text: string }
  | { type: 'usage'; usage: Usage }
  | { type: 'tool_call' | 'tool_start'; call: Call }
  | { type: 'tool_progress'; call: Call; progress: Progress }
  | { type: 'tool_result'; call: Call; result: ToolResult };

/** What a protocol gives the loop for one run. */
export interface Run {
  /** The conversation so far. The loop adds to it. */
  messages: ChatMessage[];
  /** Added to the system prompt. */
  instructions?: string;
  signal: AbortSignal;
  emit(event: AgentEvent): void;
  /** Asks a person. The signal aborts when an answer is no longer wanted. */
  ask(question: { call: Call; reason: string; expiresAt: number; signal: AbortSignal }): Promise<Decision>;
}
