import type { panelLabels } from './en-panels.js';
import type { shellLabels } from './en-shell.js';

/** Every string that the console adds to the chat's. */
export type ConsoleLabels = typeof shellLabels & typeof panelLabels;
