import { markdownLabels } from '../../i18n/en/markdown.js';
import type { Extras, Host } from '../../markdown/context.js';
import { h } from '../../markdown/patch.js';
import { MarkdownRenderer } from '../../markdown/renderer.js';
import { Lazy } from '../../platform/lazy.js';
import { drawCodeBlock } from './code-block.js';
import type { WfMarkdown } from './markdown.js';

export { styles } from './styles.js';

const extras: { [Name in keyof Extras]: Lazy<Extras[Name]> } = {
  cjk: new Lazy(() => import('../../markdown/extras/cjk.js')),
  entities: new Lazy(() => import('../../markdown/extras/entities.js')),
  footnotes: new Lazy(() => import('./extras/footnotes.js')),
  longTable: new Lazy(() => import('./extras/long-table.js')),
  math: new Lazy(() => import('./extras/math.js')),
};
const images = new Lazy(() => import('./extras/image.js'));
const hostFences = new Lazy(() => import('./extras/host-fence.js'));

/** Joins the renderer to one element: to its settings, its strings and what loads on demand. */
export class MarkdownView {
  readonly root = document.createElement('div');
  readonly element: WfMarkdown;
  readonly #renderer: MarkdownRenderer;
  /** Asked for, and not here yet. */
  readonly #awaited = new Set<Lazy<object>>();
  labels = markdownLabels;
  #settings = '';
  #nextSlice?: Promise<void>;

  constructor(element: WfMarkdown) {
    this.element = element;
    this.root.className = 'markdown';
    const host: Host = {
      labels: () => this.labels,
      extra: (name) => this.use(extras[name]),
      code: (fence) =>
        (element.settings.fenceRenderers && this.use(hostFences)?.drawHostFence(this, fence)) ||
        drawCodeBlock(this, fence),
      image: (image) => this.use(images)?.drawImage(this, image) ?? image.alt,
      reasoning: (text, streaming) => h('wf-reasoning', {}, (block) => void Object.assign(block, { text, streaming })),
    };
    this.#renderer = new MarkdownRenderer(this.root, host);
  }

  /** Settles when there is more to draw. Undefined if all is drawn. */
  get pending(): Promise<unknown> | undefined {
    return this.#nextSlice ?? [...this.#awaited].find(({ isStalled }) => !isStalled)?.settled();
  }

  use<T extends object>(lazy: Lazy<T>): T | undefined {
    if (!lazy.module) this.#awaited.add(lazy);
    return this.element.use(lazy);
  }

  /** Draws finished text again too. */
  redraw(): void {
    this.#renderer.invalidate();
    this.element.requestUpdate();
  }

  draw(text: string, streaming: boolean): HTMLElement {
    const { element } = this;
    const { imageHosts, fenceRenderers } = element.settings;
    this.labels = element.strings(markdownLabels);
    // By value, since a framework may hand over equal objects on every render.
    const settings = JSON.stringify([this.labels, element.imageHosts ?? imageHosts, Object.keys(fenceRenderers ?? {})]);
    const arrived = [...this.#awaited].filter((lazy) => lazy.module && this.#awaited.delete(lazy));
    if (arrived.length || settings !== this.#settings) this.#renderer.invalidate();
    this.#settings = settings;
    if (!this.#renderer.render(text, streaming)) {
      this.#nextSlice ??= new Promise((resolve) => setTimeout(resolve)).then(() => {
        this.#nextSlice = undefined;
        element.requestUpdate();
      });
    }
    return this.root;
  }
}
