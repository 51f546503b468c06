import type { chatLabels } from './en/chat.js';
import type { markdownLabels } from './en/markdown.js';

/** Every string that the chat shows. Variable text is a function. */
export type Labels = typeof chatLabels & typeof markdownLabels;
