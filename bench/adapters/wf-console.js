import '/widget/wf-console.js';
import { mountElement } from '../page/mount-element.js';

export const mount = (box, options) => mountElement('wf-console', box, options);
