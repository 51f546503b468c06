import type { Draft } from '../../core/model.js';

const ASCII_END = 0x80;
const CJK_START = 0x2e80;
/** A longer text is sampled at even steps, so that a key press costs the same whatever was pasted. */
const MAX_SAMPLES = 10_000;

/** A rough count: four characters of ASCII make a token, as do two of other alphabets, or one of Chinese or Japanese. */
export function estimateTokens(draft: Draft): number {
  const texts = [draft.text, ...draft.attachments.map((file) => file.text ?? '')];
  let tokens = 0;
  for (const text of texts) {
    const step = Math.ceil(text.length / MAX_SAMPLES);
    for (let index = 0; index < text.length; index += step) {
      tokens += step / charactersPerToken(text.charCodeAt(index));
    }
  }
  return Math.ceil(tokens);
}

function charactersPerToken(charCode: number): number {
  if (charCode < ASCII_END) return 4;
  if (charCode < CJK_START) return 2;
  return 1;
}
