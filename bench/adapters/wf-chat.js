// The built `dist/browser/wf-chat.js`, as a script tag would load it.
import '/widget/wf-chat.js';
import { mountElement } from '../page/mount-element.js';

export const mount = (box, options) => mountElement('wf-chat', box, options);
