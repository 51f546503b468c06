import type { Fields } from '../fields.js';

/** What a reply keeps for later runs. */
export interface ReplyWire {
  /** The changes that it made to the agent's state, as JSON Patch documents. */
  readonly patches?: readonly Fields[][];
  /** Providers' encrypted reasoning, by the id of its message or call. */
  readonly sealed?: Fields;
  /** The interrupts that its last run ended with. The thread's next run must answer each. */
  readonly interrupts?: readonly Interrupt[];
}

export interface Interrupt {
  readonly id: string;
  /** The shape of its answer: `{ approved }`, a bare boolean, or a filled form. */
  readonly answer: 'approved' | 'boolean' | 'form';
  /** The answer's field for the visitor's note. */
  readonly noteField?: string;
}

/** What a part keeps. Servers that store the thread match messages by these ids. */
export interface PartWire {
  /** The message that holds it. */
  readonly id?: string;
  readonly resultId?: string;
  /** A result as it came, where the part's `output` does not give that back. */
  readonly content?: unknown;
  /** The card stands for a question or a sub-agent, and the model made no such call. */
  readonly notCall?: boolean;
}

export const replyWire = (message?: { wire?: unknown }): ReplyWire => Object(message?.wire);

export const partWire = (part?: { wire?: unknown }): PartWire => Object(part?.wire);
