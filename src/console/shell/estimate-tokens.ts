import type { Draft } from '../../core/model.js';

/** A rough count: four characters of ASCII make a token, as do two of other alphabets, or one of Chinese or Japanese. */
export function estimateTokens({ text, attachments }: Draft): number {
  let quarters = 0;
  for (const words of [text, ...attachments.map((file) => file.text ?? '')]) {
    // A long text is judged by an even sample, so that a key press costs the same whatever was pasted.
    const stride = Math.ceil(words.length / 10_000);
    for (let at = 0; at < words.length; at += stride) {
      const unit = words.charCodeAt(at);
      quarters += stride * (unit < 0x80 ? 1 : unit < 0x2e80 ? 2 : 4);
    }
  }
  return Math.ceil(quarters / 4);
}
