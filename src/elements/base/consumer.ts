import { consume } from '@lit/context';
import type { ChatController } from '../../core/controller.js';
import { chatContext, settingsContext, type Settings } from './context.js';
import { WfElement } from './element.js';

/** A part of a chat. It takes the controller and settings of the provider around it, if there is one. */
export abstract class WfConsumer extends WfElement {
  /** @internal */
  @consume({ context: chatContext, subscribe: true }) chat?: ChatController;
  /** @internal */
  @consume({ context: settingsContext, subscribe: true }) settings: Settings = {};
}
