// All that a reply of words alone does not need. It loads with the first call, snapshot or interrupt.
export { CallReader } from './calls.js';
export { answer, askAll, settle } from './interrupts.js';
export { catchUp } from './snapshot.js';
