import type { Draft } from '../../core/model.js';
import type { WfElement } from '../base/element.js';

/** What the command menu and the attachment tray need of the composer. */
export interface DraftOwner extends WfElement {
  draft: Draft;
}
