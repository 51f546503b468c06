/** Some models put their reasoning at the start of the text, between `<think>` and `</think>`. */

const OPEN_TAG = '<think>';
const CLOSE_TAG = '</think>';
const LEADING_OPEN_TAGS = /^(?:\s*<think>)+/;
const BYTE_ORDER_MARK = /^\ufeff/;

export interface SplitText {
  readonly thought: string;
  /** More of the thought may follow. */
  readonly isThinking: boolean;
  readonly answer: string;
}

/** Parts a leading `<think>` block from the rest. While the text streams, half of either tag is held back. */
export function splitThought(text: string, streaming: boolean): SplitText {
  const opening = LEADING_OPEN_TAGS.exec(text)?.[0];
  if (!opening) {
    const mayBecomeOpenTag = streaming && OPEN_TAG.startsWith(text.trimStart());
    return { thought: '', isThinking: false, answer: mayBecomeOpenTag ? '' : text.replace(BYTE_ORDER_MARK, '') };
  }

  const closeAt = text.indexOf(CLOSE_TAG);
  if (closeAt !== -1) {
    const thought = text.slice(opening.length, closeAt).trim();
    return { thought, isThinking: false, answer: text.slice(closeAt + CLOSE_TAG.length) };
  }

  const lastTagAt = text.lastIndexOf('<');
  const mayBecomeCloseTag = streaming && CLOSE_TAG.startsWith(text.slice(lastTagAt));
  const thought = text.slice(opening.length, mayBecomeCloseTag ? lastTagAt : text.length).trimStart();
  return { thought, isThinking: streaming, answer: '' };
}
