import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatController } from '../../core/controller.js';
import { base } from '../../theme/base.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { saveFile } from '../base/save-file.js';
import { Recorder, type Entry, type Trace } from './recorder.js';
import { styles } from './styles.js';

/** How many events are drawn at first, and how many more at a click. */
const PAGE = 200;
const REFRESH_MS = 200;
/** How much of an opened event is drawn. The export has all of it. */
const MAX_SHOWN = 20_000;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Shows a chat's wire events with their timing, names a back end's mistakes, and exports the runs for
 * `replayTransport`. It is a developer's tool, in English only. `<wf-chat debug>` adds one.
 *
 * @csspart bar - The bar that opens it.
 * @csspart log - The list of runs and their events.
 */
@define('wf-inspector')
export class WfInspector extends WfConsumer {
  static override styles = [base, styles];

  @state() private expanded = false;
  @state() private shown = PAGE;
  #recorder = new Recorder();
  #recorded?: ChatController;
  #unlisten?: () => void;
  #timer?: ReturnType<typeof setTimeout>;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#record(undefined);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.#record(this.isConnected ? this.chat : undefined);
  }

  #record(chat: ChatController | undefined): void {
    if (chat === this.#recorded) return;
    this.#recorded = chat;
    this.#unlisten?.();
    this.#unlisten = chat?.listen((name, detail) => {
      if (name === 'event') this.#recorder.add(detail, chat.getSnapshot());
      if (name === 'done') this.#recorder.end(detail.message, chat.getSnapshot());
      if (this.#timer) return;
      this.#timer = setTimeout(() => {
        this.#timer = undefined;
        this.requestUpdate();
      }, REFRESH_MS);
    });
  }

  #export(): void {
    saveFile('wf-chat-runs.json', 'application/json', JSON.stringify(this.#recorder.toFile(), null, 2));
  }

  #onToggle({ target }: Event): void {
    this.expanded = (target as HTMLDetailsElement).open;
  }

  #showEarlier(): void {
    this.shown += PAGE;
  }

  #clear(): void {
    this.#recorder = new Recorder();
    this.shown = PAGE;
    this.requestUpdate();
    // The button is about to be disabled, and would drop the focus.
    this.renderRoot.querySelector('summary')!.focus();
  }

  protected override render(): TemplateResult {
    const { traces, protocol } = this.#recorder;
    const events = traces.reduce((sum, { entries }) => sum + entries.length, 0);
    const problems = traces.reduce((sum, { findings = [] }) => sum + findings.length, 0);
    return html`<details lang="en" @toggle=${this.#onToggle}>
      <summary class="bar" part="bar">
        ${icon(CHEVRON)}<strong>Inspector</strong>
        <span class="clipped">${protocol && `${protocol} · `}${counted(events, 'event')}</span>
        ${problems ? html`<span class="count">${counted(problems, 'problem')}</span>` : nothing}
      </summary>
      ${this.expanded ? this.#renderPanel(traces, Math.max(0, events - this.shown)) : nothing}
    </details>`;
  }

  #renderPanel(traces: readonly Trace[], hidden: number): TemplateResult {
    let toHide = hidden;
    const runs = traces.flatMap((trace) => {
      const from = Math.min(toHide, trace.entries.length);
      toHide -= from;
      const isAllHidden = from > 0 && from === trace.entries.length;
      return isAllHidden && !trace.findings?.length ? [] : { trace, from };
    });
    return html`<div class="log" part="log" role="group" aria-label="Events" tabindex="0">
        <div>
          ${traces.length ? nothing : html`<p>Send a message, and its events will show here.</p>`}
          ${repeat(runs, ({ trace }) => trace, renderRun)}
        </div>
      </div>
      <div class="actions">
        <button ?disabled=${!traces.length} @click=${this.#export}>Export</button>
        <button class="quiet" ?disabled=${!traces.length} @click=${this.#clear}>Clear</button>
        ${hidden ? html`<button class="quiet" @click=${this.#showEarlier}>Show earlier events</button>` : nothing}
      </div>`;
  }
}

function renderRun({ trace, from }: { trace: Trace; from: number }): TemplateResult {
  const { number, prompt = 'Between runs', entries, dropped, findings = [] } = trace;
  return html`<section>
    <div class="heading"><strong>${number}</strong><span class="clipped">${prompt}</span></div>
    ${repeat(entries.slice(from), (entry) => entry, renderEntry)}
    ${dropped ? html`<p>${counted(dropped, 'more event')} came, past the 8 MB that is kept.</p>` : nothing}
    ${findings.map(({ problem, fix }) => html`<p class="finding"><strong>${problem}</strong> ${fix}</p>`)}
  </section>`;
}

function renderEntry({ at, name, json }: Entry): TemplateResult {
  // The name is beside it already, and OpenAI's chunks all start alike.
  const preview = json
    .slice(0, 400)
    .replace(`"type":${JSON.stringify(name)},`, '')
    .replace(/^{.*?"delta":{/, '… {');
  return html`<details class="event">
    <summary>
      <span class="time">${(at / 1000).toFixed(3)} s</span>
      <span class="name">${name}</span>
      <span class="clipped">${preview}</span>
    </summary>
    <pre class="plain">${json.slice(0, MAX_SHOWN)}${json.length > MAX_SHOWN ? '…' : ''}</pre>
  </details>`;
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-inspector': WfInspector;
  }
}
