/** The CSS parts of `<wf-markdown>`, for the `exportparts` of whatever holds one. */
export const MARKDOWN_PARTS =
  'link, quote, details, table, code-block, code-header, code-copy, code, fence, image, image-placeholder, math, footnotes';

/** The CSS parts of `<wf-transcript>`, its Markdown's included. */
export const TRANSCRIPT_PARTS = `log, empty, suggestion, message, user-message, assistant-message, bubble, actions, notice, error, markdown, reasoning, tool-card, approval-card, ${MARKDOWN_PARTS}`;
