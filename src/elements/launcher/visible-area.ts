/** A page that is not zoomed may still report a scale a little over 1. */
const MAX_UNZOOMED_SCALE = 1.01;

/**
 * Keeps `--_top` and `--_height` on `panel` at the part of the screen that shows. A phone's keyboard covers the page
 * without resizing it, so no CSS unit knows of it.
 */
export function followVisibleArea(panel: HTMLElement, signal: AbortSignal): void {
  const area = visualViewport!;
  const measure = (): void => {
    // A pinch shrinks the area too, and then the visitor wants the panel magnified, not refitted.
    const isPinched = area.scale > MAX_UNZOOMED_SCALE;
    panel.style.setProperty('--_top', isPinched ? null : `${area.offsetTop}px`);
    panel.style.setProperty('--_height', isPinched ? null : `${area.height}px`);
  };
  for (const type of ['resize', 'scroll']) area.addEventListener(type, measure, { signal });
  measure();
}
