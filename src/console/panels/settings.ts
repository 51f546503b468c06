import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { define } from '../../elements/base/element.js';
import { isComposing } from '../../elements/base/keys.js';
import { throwIfRefused } from '../server/parse.js';
import { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { flattenConfig, parseInput, type Setting } from './config.js';
import { renderBadge, renderPlaceholder } from './controls.js';
import { Panel, type Outcome } from './panel.js';
import { settingsStyles } from './settings-styles.js';

/** What has been typed and not saved, by key. It outlives the panel, so that a stray Escape loses nothing. */
const unsavedEdits = new WeakMap<Server, Map<string, string>>();

/** `agent.limits.turns` is `limits.turns` in the group `agent`. A key with no dot is in the group with no name. */
function splitKey(key: string): { group: string; name: string } {
  const dot = key.indexOf('.');
  return dot < 0 ? { group: '', name: key } : { group: key.slice(0, dot), name: key.slice(dot + 1) };
}

/** @internal */
@define('wf-console-settings')
export class SettingsPanel extends Panel {
  static override styles = [Panel.styles, settingsStyles];

  /** Invalid fields are marked only after Save has found one. */
  @state() private showsErrors = false;
  readonly #settings = new Resource(async () => flattenConfig(Object(await this.server.rest.get('/config'))));

  protected readonly resources = [this.#settings];

  get #edits(): Map<string, string> {
    if (!unsavedEdits.has(this.server)) unsavedEdits.set(this.server, new Map());
    return unsavedEdits.get(this.server)!;
  }

  protected renderContent(): unknown {
    return this.renderResource(this.#settings, (settings) => {
      if (!settings.length) return renderPlaceholder(this.labels.noSettings);
      const groups = new Set(settings.map(({ key }) => splitKey(key).group));
      return html`<form id="form" @submit=${this.#submit} @keydown=${preventSubmitByIme}>
        ${[...groups].map((group) => this.#renderGroup(group, settings))}
      </form>`;
    });
  }

  protected override renderFooter(): unknown {
    if (!this.#settings.value?.length) return nothing;
    const isClean = !this.#edits.size;
    return html`<div class="buttons">
      <button class="quiet" ?disabled=${isClean} @click=${this.#discard}>${this.labels.discardSettings}</button>
      <button class="primary" form="form" ?disabled=${isClean}>${this.labels.saveSettings}</button>
    </div>`;
  }

  #renderGroup(group: string, allSettings: readonly Setting[]): TemplateResult {
    const rows = allSettings.map((setting, index) =>
      splitKey(setting.key).group === group ? this.#renderSetting(setting, `setting-${index}`) : nothing,
    );
    return html`<fieldset>
      <legend><bdi>${group || this.labels.generalSettings}</bdi></legend>
      <div class="card">${rows}</div>
    </fieldset>`;
  }

  #renderSetting(setting: Setting, id: string): TemplateResult {
    const error = this.#errorOf(setting);
    const errorId = error ? `${id}-error` : undefined;
    return html`<div class="setting ${setting.kind}" @input=${(event: Event) => this.#onInput(setting, event)}>
      <div class="name">
        <label for=${id}><bdi>${splitKey(setting.key).name}</bdi></label>
        ${this.#edits.has(setting.key) ? renderBadge(this.labels.settingChanged, 'tone-accent') : nothing}
      </div>
      ${this.#renderField(setting, id, errorId)}
      ${error ? html`<p class="field-error" id=${errorId}>${error}</p>` : nothing}
    </div>`;
  }

  #renderField({ key, kind, value, initialText }: Setting, id: string, errorId: string | undefined): TemplateResult {
    const text = this.#edits.get(key) ?? initialText;
    const isInvalid = errorId !== undefined;
    if (kind === 'switch') return html`<input id=${id} type="checkbox" .checked=${live(text === 'true')} />`;
    if (kind === 'text' || kind === 'json') {
      return html`<textarea
        class="field"
        id=${id}
        rows="2"
        dir="auto"
        spellcheck="false"
        aria-invalid=${isInvalid}
        aria-describedby=${errorId ?? nothing}
        .value=${live(text)}
      ></textarea>`;
    }
    const isSecret = kind === 'secret';
    return html`<input
      class="field"
      id=${id}
      type=${isSecret ? 'password' : 'text'}
      dir=${isSecret ? nothing : 'ltr'}
      autocomplete=${isSecret ? 'new-password' : 'off'}
      placeholder=${isSecret && value ? this.labels.secretKept : nothing}
      aria-invalid=${isInvalid}
      aria-describedby=${errorId ?? nothing}
      .value=${live(text)}
    />`;
  }

  #errorOf(setting: Setting): string | undefined {
    const text = this.#edits.get(setting.key);
    if (!this.showsErrors || text === undefined) return undefined;
    const parsed = parseInput(setting, text);
    return 'problem' in parsed ? this.labels[parsed.problem] : undefined;
  }

  #onInput({ key, kind, initialText }: Setting, event: Event): void {
    const { value, checked } = event.target as HTMLInputElement;
    const text = kind === 'switch' ? String(checked) : value;
    if (text === initialText) this.#edits.delete(key);
    else this.#edits.set(key, text);
    this.requestUpdate();
  }

  #discard(): void {
    this.focusBody();
    this.#edits.clear();
    this.showsErrors = false;
    this.requestUpdate();
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    const submitted = new Map(this.#edits);
    const changes = new Map<string, unknown>();
    for (const setting of this.#settings.value!) {
      const text = submitted.get(setting.key);
      if (text === undefined) continue;
      const parsed = parseInput(setting, text);
      if ('problem' in parsed) return this.#showErrors();
      changes.set(setting.key, parsed.value);
    }
    this.showsErrors = false;
    await this.applyChange(() => this.#save(changes, submitted));
  }

  async #showErrors(): Promise<void> {
    this.showsErrors = true;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }

  /** A key counts as saved only if the server names it. The others stay in the form. */
  async #save(changes: ReadonlyMap<string, unknown>, submitted: ReadonlyMap<string, string>): Promise<Outcome> {
    const answer = await this.server.rest.send('PATCH', '/config', Object.fromEntries(changes));
    throwIfRefused(answer);
    const updated: unknown[] = Array.isArray(answer?.updated) ? answer.updated : [];
    const keys = [...changes.keys()];
    const saved = keys.filter((key) => updated.includes(key));
    const skipped = keys.filter((key) => !updated.includes(key));
    // Refresh before the edits are dropped, or the fields would flash their old values.
    await this.#settings.refresh();
    for (const key of saved) {
      const wasEditedAgain = this.#edits.get(key) !== submitted.get(key);
      if (!wasEditedAgain) this.#edits.delete(key);
    }
    return {
      success: saved.length ? this.labels.settingsSaved(saved.join(', ')) : undefined,
      warning: skipped.length ? this.labels.settingsSkipped(skipped.join(', ')) : undefined,
    };
  }
}

/** Safari would submit the form on the Enter that confirms an IME's word. */
function preventSubmitByIme(event: KeyboardEvent): void {
  const hasCompositionJustEnded = isComposing(event) && !event.isComposing;
  if (event.key === 'Enter' && hasCompositionJustEnded) event.preventDefault();
}
