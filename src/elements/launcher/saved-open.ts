// Whether the panel is open, kept for the tab from page to page. With storage blocked or full, it is just not kept.

const nameFor = (storageKey: string): string => `wf-chat open ${storageKey}`;

export function wasOpen(storageKey: string | undefined): boolean | undefined {
  try {
    const saved = storageKey && sessionStorage.getItem(nameFor(storageKey));
    return saved ? saved === 'true' : undefined;
  } catch {
    return undefined;
  }
}

export function saveOpen(storageKey: string | undefined, open: boolean): void {
  try {
    if (storageKey) sessionStorage.setItem(nameFor(storageKey), `${open}`);
  } catch {
    // The next page starts as its markup says.
  }
}
