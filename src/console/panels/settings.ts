import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { define } from '../../elements/base/element.js';
import { isComposing } from '../../elements/base/keys.js';
import { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { confirmed } from '../server/shapes.js';
import { readSetting, settingsOf, type Setting } from './config.js';
import { Panel, type Outcome } from './panel.js';
import { settingsStyles } from './settings-styles.js';

/** What has been typed and not saved, by key. It outlives the panel, so that a stray Escape loses nothing. */
const unsaved = new WeakMap<Server, Map<string, string>>();

const groupOf = ({ key }: Setting): string => key.slice(0, Math.max(0, key.indexOf('.')));

/** @internal */
@define('wf-console-settings')
export class SettingsPanel extends Panel {
  static override styles = [Panel.styles, settingsStyles];

  /** Mistakes are pointed out only once Save has met one. */
  @state() private checked = false;
  readonly #settings = new Resource(async () => settingsOf(Object(await this.server.rest.get('/config'))));

  protected readonly resources = [this.#settings];

  get #edits(): Map<string, string> {
    if (!unsaved.has(this.server)) unsaved.set(this.server, new Map());
    return unsaved.get(this.server)!;
  }

  protected content(): unknown {
    return this.show(this.#settings, (settings) => {
      if (!settings.length) return this.blank(this.labels.noSettings);
      return html`<form id="form" @submit=${this.#submit} @keydown=${keepComposing}>
        ${[...new Set(settings.map(groupOf))].map(
          (group) =>
            html`<fieldset>
              <legend><bdi>${group || this.labels.generalSettings}</bdi></legend>
              <div class="card">
                ${settings.map((setting, index) => (groupOf(setting) === group ? this.#renderSetting(setting, `s${index}`) : nothing))}
              </div>
            </fieldset>`,
        )}
      </form>`;
    });
  }

  protected override footer(): unknown {
    if (!this.#settings.value?.length) return nothing;
    const discard = (): void => {
      this.focusBody();
      this.#edits.clear();
      this.checked = false;
      this.requestUpdate();
    };
    const isClean = !this.#edits.size;
    return html`<div class="buttons">
      <button class="quiet" ?disabled=${isClean} @click=${discard}>${this.labels.discardSettings}</button>
      <button class="primary" form="form" ?disabled=${isClean}>${this.labels.saveSettings}</button>
    </div>`;
  }

  #renderSetting(setting: Setting, id: string): TemplateResult {
    const { key, kind, shown } = setting;
    const typed = this.#edits.get(key);
    const reading = this.checked && typed !== undefined && readSetting(setting, typed);
    const mistake = reading && 'problem' in reading && this.labels[reading.problem];
    const onInput = ({ target }: Event): void => {
      const { value, checked } = target as HTMLInputElement;
      const text = kind === 'switch' ? `${checked}` : value;
      if (text === shown) this.#edits.delete(key);
      else this.#edits.set(key, text);
      this.requestUpdate();
    };
    const name = key.slice(key.indexOf('.') + 1);
    return html`<div class="setting ${kind}" @input=${onInput}>
      <div class="name">
        <label for=${id}><bdi>${name}</bdi></label>
        ${typed === undefined ? nothing : html`<span class="badge muted live"><span class="dot"></span>${this.labels.settingChanged}</span>`}
      </div>
      ${this.#renderField(setting, id, typed ?? shown, !!mistake)}
      ${mistake ? html`<p class="mistake" id="${id}-mistake">${mistake}</p>` : nothing}
    </div>`;
  }

  #renderField({ kind, value }: Setting, id: string, text: string, isWrong: boolean): TemplateResult {
    const described = isWrong ? `${id}-mistake` : nothing;
    if (kind === 'switch') return html`<input id=${id} type="checkbox" .checked=${live(text === 'true')} />`;
    if (kind === 'text' || kind === 'json') {
      return html`<textarea class="field" id=${id} rows="2" dir="auto" spellcheck="false" aria-invalid=${isWrong} aria-describedby=${described} .value=${live(text)}></textarea>`;
    }
    const isSecret = kind === 'secret';
    return html`<input
      class="field"
      id=${id}
      type=${isSecret ? 'password' : 'text'}
      dir=${isSecret ? nothing : 'ltr'}
      autocomplete=${isSecret ? 'new-password' : 'off'}
      placeholder=${isSecret && value ? this.labels.secretKept : nothing}
      aria-invalid=${isWrong}
      aria-describedby=${described}
      .value=${live(text)}
    />`;
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    const typed = new Map(this.#edits);
    const readings = this.#settings
      .value!.filter(({ key }) => typed.has(key))
      .map((setting) => [setting.key, readSetting(setting, typed.get(setting.key)!)] as const);
    const changes = readings.flatMap(([key, reading]) => ('value' in reading ? [[key, reading.value]] : []));
    this.checked = changes.length < readings.length;
    if (!this.checked) return this.act(() => this.#save(Object.fromEntries(changes), typed));
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }

  /** A key counts as saved only if the server names it. The others stay in the form. */
  async #save(changes: object, typed: ReadonlyMap<string, string>): Promise<Outcome> {
    const answer = await this.server.rest.send('PATCH', '/config', changes);
    confirmed(answer);
    const keys = Object.keys(changes);
    const saved = keys.filter((key) => Array.isArray(answer?.updated) && answer.updated.includes(key));
    const skipped = keys.filter((key) => !saved.includes(key));
    // First, or the fields would flash their old values.
    await this.#settings.refresh();
    for (const key of saved) if (this.#edits.get(key) === typed.get(key)) this.#edits.delete(key);
    return {
      done: saved.length ? this.labels.settingsSaved(saved.join(', ')) : undefined,
      warning: skipped.length ? this.labels.settingsSkipped(skipped.join(', ')) : undefined,
    };
  }
}

/** Safari would submit the form on the Enter that confirms an IME's word. */
function keepComposing(event: KeyboardEvent): void {
  if (event.key === 'Enter' && isComposing(event) && !event.isComposing) event.preventDefault();
}

export const render = (server: Server): TemplateResult =>
  html`<wf-console-settings .server=${server}></wf-console-settings>`;
