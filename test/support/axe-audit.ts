/**
 * What axe finds in `element`, a line each, under WCAG 2.2 AA and axe's best practices. It runs twice, light
 * left-to-right and dark right-to-left. It uses nothing from outside itself, so that it can be sent to a page.
 */
export async function audit(element) {
  const page = document.documentElement;
  const looks = ['light ltr', 'dark rtl'];
  const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];
  // Landmarks are the host page's business.
  const options = { runOnly, rules: { region: { enabled: false } }, resultTypes: ['violations'], preload: false };
  const before = [page.style.colorScheme, page.dir];
  const found = [];
  const roots = [document];
  for (const root of roots)
    roots.push(...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? []));
  for (const look of looks) {
    [page.style.colorScheme, page.dir] = look.split(' ');
    await new Promise(requestAnimationFrame);
    // Text that is still fading in would be judged too faint.
    const ending = roots
      .flatMap((root) => root.getAnimations())
      .filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
    await Promise.allSettled(ending.map(({ finished }) => finished));
    const { violations } = await globalThis.axe.run(element, options);
    for (const { id, nodes } of violations) {
      found.push(...nodes.map((node) => `${look}: ${id} at ${node.target.flat().join(' > ')}: ${node.failureSummary}`));
    }
  }
  [page.style.colorScheme, page.dir] = before;
  return found;
}
