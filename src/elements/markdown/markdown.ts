import { property } from 'lit/decorators.js';
import { latestReply, textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { markdownLabels } from '../../i18n/en/markdown.js';
import type { Fence, Image } from '../../markdown/context.js';
import { shape, type Child, type Shape } from '../../markdown/patch.js';
import { MarkdownRenderer } from '../../markdown/renderer.js';
import { Lazy } from '../../platform/lazy.js';
import { base } from '../../theme/base.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { remembered } from '../base/memory.js';
import { drawCodeBlock } from './code-block.js';
import { HostFences } from './host-fences.js';
import { drawImage } from './image.js';
import { styles } from './styles.js';

// These are large, and most replies need none of them.
const math = new Lazy(() => import('../../markdown/lazy/math.js'));
const entities = new Lazy(() => import('../../markdown/lazy/entities.js'));
const highlight = new Lazy(() => import('../../markdown/lazy/highlight.js'));

/**
 * Draws Markdown as it streams. Inside a provider and without `text`, it shows the latest reply.
 *
 * @csspart link - A link.
 * @csspart quote - A block quote.
 * @csspart details - A `<details>` block.
 * @csspart table - The box that a table scrolls in.
 * @csspart code-block - A code block with its header.
 * @csspart code-header - The bar with a code block's language and Copy button.
 * @csspart code-copy - A code block's Copy button.
 * @csspart code - The `<pre>` that code scrolls in.
 * @csspart fence - The box around a fence that the host draws.
 * @csspart image - An image that has been allowed.
 * @csspart image-placeholder - The button that loads an image.
 * @csspart math - A formula.
 * @csspart footnotes - The footnotes at the end.
 * @cssprop --wf-code-background - The background of code blocks.
 * @cssprop --wf-syntax-keyword - The colour of keywords.
 * @cssprop --wf-syntax-string - The colour of strings.
 * @cssprop --wf-syntax-constant - The colour of numbers, constants and variables.
 * @cssprop --wf-syntax-function - The colour of function names.
 * @cssprop --wf-syntax-type - The colour of types and classes.
 * @cssprop --wf-syntax-comment - The colour of comments.
 * @cssprop --wf-font-math - The font of formulas.
 */
@define('wf-markdown')
export class WfMarkdown extends WfConsumer {
  static override styles = [base, styles];

  /** The whole text so far. */
  @property() text?: string;
  /** More text may follow, so unfinished syntax is held back. */
  @property({ type: Boolean }) streaming = false;
  /** Hosts whose images load unasked, separated by spaces or commas. Default: the provider's. */
  @property({ attribute: 'image-hosts' }) imageHosts?: string;

  readonly #root = Object.assign(document.createElement('div'), { className: 'markdown' });
  readonly #renderer = new MarkdownRenderer(this.#root, {
    labels: () => this.#labels,
    loadMath: () => this.#useLibrary(math),
    loadEntities: () => this.#useLibrary(entities),
    code: (fence) => this.#drawFence(fence),
    image: (image) => this.#drawImage(image),
    reasoning: drawReasoning,
  });
  readonly #hostFences = new HostFences(this, {
    root: this.#root,
    renderers: () => this.settings.fenceRenderers,
    onFailure: () => this.#redrawAll(),
  });
  /** The libraries that some of the text was drawn without. */
  readonly #missingLibraries = new Set<Lazy<object>>();
  #labels = markdownLabels;
  /** The settings that the text was drawn with, as JSON. */
  #drawnSettings = '';
  /** Set while a text that is too long for one task waits for the next. */
  #nextPass?: Promise<void>;

  protected override watch(state: ChatState): unknown[] {
    return this.text == null ? [latestReply(state)] : [];
  }

  protected override render(): HTMLElement {
    const reply = this.text == null && this.chat ? latestReply(this.chat.getSnapshot()) : undefined;
    const text = this.text ?? textOf(reply?.parts ?? []);
    const streaming = this.streaming || reply?.status === 'streaming';
    this.#applySettings();
    this.#applyArrivedLibraries();
    const isComplete = this.#renderer.render(text, streaming);
    if (!isComplete) this.#nextPass ??= this.#updateInNextTask();
    return this.#root;
  }

  /** `updateComplete` also waits for the rest of a huge text, and for colours and formulas. */
  protected override async getUpdateComplete(): Promise<boolean> {
    let isSettled = false;
    while (!isSettled) {
      await this.#nextPass;
      for (const library of this.#missingLibraries) await library.settled();
      isSettled = (await super.getUpdateComplete()) && !this.#hasMoreToDraw();
    }
    return true;
  }

  #hasMoreToDraw(): boolean {
    return this.#nextPass !== undefined || [...this.#missingLibraries].some((library) => !library.isStalled);
  }

  async #updateInNextTask(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.#nextPass = undefined;
    this.requestUpdate();
  }

  /** An ordinary update skips finished text. */
  #redrawAll(): void {
    this.#renderer.invalidate();
    this.requestUpdate();
  }

  #applySettings(): void {
    this.#labels = this.strings(markdownLabels);
    const hostLanguages = Object.keys(this.settings.fenceRenderers ?? {});
    // Compared by value, since a framework may hand over equal objects on every render.
    const settings = JSON.stringify([this.#labels, this.#allowedImageHosts(), hostLanguages]);
    if (settings !== this.#drawnSettings) this.#renderer.invalidate();
    this.#drawnSettings = settings;
  }

  #useLibrary<T extends object>(library: Lazy<T>): T | undefined {
    if (!library.module) this.#missingLibraries.add(library);
    return this.use(library);
  }

  #applyArrivedLibraries(): void {
    for (const library of this.#missingLibraries) {
      if (!library.module) continue;
      this.#missingLibraries.delete(library);
      this.#renderer.invalidate();
    }
  }

  #allowedImageHosts(): string {
    return this.imageHosts ?? this.settings.imageHosts ?? '';
  }

  #drawFence(fence: Fence): Shape {
    const hostDrawing = this.#hostFences.draw(fence);
    if (hostDrawing) return hostDrawing;
    const highlighter = fence.language ? this.#useLibrary(highlight)?.highlighterFor(fence.language) : undefined;
    return drawCodeBlock(fence, this.#labels, highlighter);
  }

  #drawImage(image: Image): Child {
    return drawImage(image, {
      allowedHosts: this.#allowedImageHosts(),
      buttonLabel: this.#labels.markdownShowImage,
      isAllowed: (url) => remembered<boolean>(this, `image ${url}`).value === true,
      allow: async (url) => {
        remembered<boolean>(this, `image ${url}`).set(true);
        this.#redrawAll();
        await this.updateComplete;
      },
    });
  }
}

function drawReasoning(text: string, streaming: boolean): Shape {
  return shape('wf-reasoning', {}, (reasoning) => {
    Object.assign(reasoning, { text, streaming });
  });
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-markdown': WfMarkdown;
  }
}
