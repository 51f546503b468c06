import { html, nothing, type TemplateResult } from 'lit';
import type { ChatState } from '../../core/state.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { asText } from '../../transports/fields.js';
import type { WfConsole } from '../console.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';

type Field = HTMLInputElement | HTMLSelectElement;

/** The provider and the model: fields where the server can switch them, and plain words where it cannot. */
export function renderModelPicker(host: WfConsole, { session, capabilities, live }: ChatState): TemplateResult {
  const labels = words(host, shellLabels);
  const providers = (capabilities.switchModel && host.server.providers.read(host)) || [];
  const idOf = ({ type, name }: (typeof providers)[number]): string | undefined => asText(type ?? name);
  const { models } = providers.find((provider) => idOf(provider) === session.provider) ?? {};

  const row = (name: 'provider' | 'model', offered: readonly unknown[]): unknown => {
    const current = session[name];
    if (!current) return nothing;
    const choices = [...new Set([...offered.flatMap((choice) => asText(choice) ?? []), current])];
    const choose = async ({ target }: Event): Promise<void> => {
      const field = target as Field;
      const choice = field.value.trim();
      if (choice && choice !== current) await host.attempt({ type: 'model', [name]: choice });
      // The field shows what the server confirmed, not what was asked for.
      field.value = host.chat.getSnapshot().session[name] ?? '';
    };
    const label = html`<label class="muted" for=${name}>${labels[name]}</label>`;
    if (choices.length > 1) {
      return html`${label}<div class="choice"><select id=${name} ?disabled=${!!live} @change=${choose}>
          ${choices.map((choice) => html`<option value=${choice} .selected=${choice === current}>${choice}</option>`)}
        </select>${icon(CHEVRON)}</div>`;
    }
    // A server that names no models takes any name.
    return name === 'model' && capabilities.switchModel
      ? html`${label}<input id=${name} spellcheck="false" autocomplete="off" ?disabled=${!!live} .value=${current} @change=${choose} />`
      : html`<span class="muted">${labels[name]}</span><bdi class="value clipped" title=${current}>${current}</bdi>`;
  };
  return html`${row('provider', providers.map(idOf))}${row('model', Array.isArray(models) ? models : [])}`;
}
