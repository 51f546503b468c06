import { newId } from '../../core/state.js';

/** JSON that goes into a body as it is, so that its numbers are not rounded on the way. */
export class RawJson {
  constructor(readonly text: string) {
    // Anything but one whole value could add fields to the body.
    JSON.parse(text);
  }
}

/** `JSON.stringify`, with the text of each `RawJson` in its place. */
export function stringify(body: object): string {
  const placeholder = newId();
  const texts: string[] = [];
  const json = JSON.stringify(body, (_, value) => {
    if (!(value instanceof RawJson)) return value;
    texts.push(value.text);
    return placeholder;
  });
  return json.replaceAll(`"${placeholder}"`, () => texts.shift()!);
}
