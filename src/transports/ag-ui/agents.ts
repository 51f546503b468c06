import type { PartEvent } from '../../core/events.js';
import type { Run } from '../http/protocol.js';

interface AgentMessage {
  readonly id?: string;
  /** Its role has no place in a reply. */
  readonly isHidden: boolean;
}

/** The agent, or a sub-agent whose events are nested in a card. */
export interface Agent {
  readonly within: readonly string[];
  emit(event: PartEvent): void;
  /** The message that was last written to. */
  latest?: AgentMessage;
  /** The messages that have started and not ended, by their parts' keys. */
  readonly started: Map<string, AgentMessage>;
  /** The call that a `TOOL_CALL_CHUNK` opened. It ends when anything else starts. */
  chunkedCallId?: string;
}

/** Who is speaking in a run, by `subagentRunId`. A sub-agent that was never announced speaks as the agent. */
export class Agents {
  readonly #subagents = new Map<unknown, Agent>();
  readonly #root: Agent;

  constructor(run: Run) {
    this.#root = { within: [], started: new Map(), emit: run.emit };
  }

  of(id: unknown): Agent {
    return this.#subagents.get(id) ?? this.#root;
  }

  add(id: unknown, within: readonly string[]): void {
    this.#subagents.set(id, { within, started: new Map(), emit: (event) => this.#root.emit({ ...event, within }) });
  }
}
