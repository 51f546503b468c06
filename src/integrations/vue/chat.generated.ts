// Written by `npm run manifest` from the elements and their JSDoc. Do not edit.
import * as elements from '../../index.js';
import { component } from './component.js';

/** A whole chat. It fills its box, or floats as a launcher, and takes everything that `<wf-provider>` does. */
export const WfChat = /* @__PURE__ */ component('wf-chat', elements.WfChat);

/** Where the visitor writes. Inside a provider it sends to the controller; alone, it fires events. */
export const WfComposer = /* @__PURE__ */ component('wf-composer', elements.WfComposer);

/** Holds a conversation for the parts inside it, so that a page can lay out its own chat. */
export const WfProvider = /* @__PURE__ */ component('wf-provider', elements.WfProvider);

/** The messages of its provider's conversation. It follows the reply until the reader scrolls away, and keeps only what is near the view in the DOM. */
export const WfTranscript = /* @__PURE__ */ component('wf-transcript', elements.WfTranscript);
