import { newId } from '../../core/state.js';

/** JSON that goes into a body as it is, so that its numbers are not rounded on the way. */
export class RawJson {
  constructor(readonly text: string) {
    // Anything but one whole value could add fields to the body.
    JSON.parse(text);
  }
}

export function stringify(body: object): string {
  const mark = newId();
  const texts: string[] = [];
  const json = JSON.stringify(body, (_, value) => (value instanceof RawJson ? (texts.push(value.text), mark) : value));
  let next = 0;
  return json.replaceAll(`"${mark}"`, () => texts[next++]!);
}
