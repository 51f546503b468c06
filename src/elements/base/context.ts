import { createContext } from '@lit/context';
import type { ChatController } from '../../core/controller.js';
import type { Message, ToolPart } from '../../core/model.js';
import type { Labels } from '../../i18n/labels.js';

/** Draws `value` into `container`, which is in the page's own DOM, so that the page's CSS reaches it. */
export type Renderer<T> = (container: HTMLElement, value: T) => { update?(value: T): void; destroy?(): void } | void;

export type ToolRenderer = Renderer<ToolPart>;

/** `streaming` is true until the fence closes. */
export type FenceRenderer = Renderer<{ readonly code: string; readonly language: string; readonly streaming: boolean }>;

/** The part of JSON Schema that an edit form reads. */
export interface JsonSchema {
  readonly type?: string | readonly string[];
  readonly title?: string;
  readonly description?: string;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
}

export interface MessageAction {
  readonly label: string;
  /** A stroked SVG path on a 24-unit grid. Without one, the label shows. */
  readonly icon?: string;
  /** Whose messages get the button. Default: `assistant`. */
  readonly role?: 'user' | 'assistant';
  run(message: Message): void;
}

export interface Command {
  /** Without the slash. */
  readonly name: string;
  readonly description?: string;
  /** Gets what was typed after the name. */
  run(argument: string, controller: ChatController): unknown;
}

/** What a provider tells the elements inside it, beside its controller. */
export interface Settings {
  /** The language's strings, with the host's over them. */
  readonly labels?: Partial<Labels>;
  /** A valid BCP 47 tag, for `Intl`. */
  readonly locale?: string;
  /** Separated by spaces or commas. */
  readonly imageHosts?: string;
  readonly maxRequestBytes?: number;
  readonly suggestions?: readonly string[];
  readonly commands?: readonly Command[];
  readonly messageActions?: readonly MessageAction[];
  readonly toolSchemas?: Readonly<Record<string, JsonSchema>>;
  readonly toolRenderers?: Readonly<Record<string, ToolRenderer>>;
  readonly fenceRenderers?: Readonly<Record<string, FenceRenderer>>;
}

// String keys, so that two copies of the script still understand each other.
export const chatContext = createContext<ChatController | undefined>('wf-chat');
export const settingsContext = createContext<Settings>('wf-settings');
