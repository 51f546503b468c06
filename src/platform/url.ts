/** The URL that `text` names, or undefined if it names none. `URL.parse` does this only from Safari 18. */
export function parseUrl(text: string, base?: string): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}
