import { agentBundle, replyBundle } from './bundles.js';

/** The public elements that the lazy bundles define. */
const LAZY_TAGS = 'wf-markdown, wf-reasoning, wf-status, wf-tool-card, wf-approval-card, wf-diff';

/** Fetches the lazy bundles as soon as the page itself uses one of their elements, in open shadow roots too. */
export function loadPartsOnUse(): void {
  const observer = new MutationObserver((changes) => {
    if (replyBundle.module && agentBundle.module) return observer.disconnect();
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (node instanceof Element) [node, ...node.querySelectorAll('*')].forEach(inspect);
    }
  });

  function watch(root: Document | ShadowRoot): void {
    observer.observe(root, { childList: true, subtree: true });
    root.querySelectorAll('*').forEach(inspect);
  }

  function inspect(element: Element): void {
    const { localName, shadowRoot } = element;
    if (!localName.includes('-') && !shadowRoot) return;
    if (element.matches(LAZY_TAGS)) {
      replyBundle.load();
      agentBundle.load();
    }
    // Our own elements fetch what they hold.
    if (localName.startsWith('wf-')) return;
    if (shadowRoot) watch(shadowRoot);
    else if (!element.matches(':defined')) customElements.whenDefined(localName).then(() => watchInside(element));
  }

  function watchInside({ shadowRoot }: Element): void {
    if (shadowRoot) watch(shadowRoot);
  }

  watch(document);
}
