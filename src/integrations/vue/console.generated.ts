// Written by `npm run manifest` from the elements and their JSDoc. Do not edit.
import * as elements from '../../console/index.js';
import { component } from './component.js';

/** The whole front end for a channel server: sessions, chat and panels. It fills its box, and takes everything that `<wf-provider>` does. */
export const WfConsole = /* @__PURE__ */ component('wf-console', elements.WfConsole);
