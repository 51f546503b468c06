// Written by `npm run manifest` from the elements and their JSDoc. Do not edit.
import * as elements from '../../parts.js';
import { component } from './component.js';

/** Asks whether a tool may run, and then shows the outcome. Inside a provider and without `call`, it shows every approval that is open, and any of the latest reply's that ended with typed text unsent. */
export const WfApprovalCard = /* @__PURE__ */ component('wf-approval-card', elements.WfApprovalCard);

/** A file's changes, unified or side by side. Inside a provider and without `diff`, it shows the latest. */
export const WfDiff = /* @__PURE__ */ component('wf-diff', elements.WfDiff);

/** Draws Markdown as it streams. Inside a provider and without `text`, it shows the latest reply. */
export const WfMarkdown = /* @__PURE__ */ component('wf-markdown', elements.WfMarkdown);

/** A model's reasoning, folded. Inside a provider and without `text`, it shows that of the latest reply. */
export const WfReasoning = /* @__PURE__ */ component('wf-reasoning', elements.WfReasoning);

/** One line on the connection and the session. It is empty for a transport that has neither. */
export const WfStatus = /* @__PURE__ */ component('wf-status', elements.WfStatus);

/** One call of a tool. Inside a provider and without `call`, it shows the last call of the latest reply. */
export const WfToolCard = /* @__PURE__ */ component('wf-tool-card', elements.WfToolCard);
