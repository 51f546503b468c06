// The CSS parts that each element hands on with `exportparts`, from the innermost out.

export const MARKDOWN_PARTS =
  'link, quote, details, table, code-block, code-header, code-copy, code, fence, image, image-placeholder, math, footnotes';

export const MESSAGE_PARTS = `message, user-message, assistant-message, bubble, actions, versions, notice, error, markdown, reasoning, tool-card, approval-card, ${MARKDOWN_PARTS}`;

export const TRANSCRIPT_PARTS = `log, empty, suggestion, ${MESSAGE_PARTS}`;
