import { html, nothing, type TemplateResult } from 'lit';
import type { ChatState } from '../../core/state.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { asText, type Fields } from '../../transports/fields.js';
import type { I18n } from '../i18n/translate.js';

export type ModelField = 'provider' | 'model';

export interface ModelPickerProps {
  readonly state: ChatState;
  /** The providers that the server can switch to, each with its models. */
  readonly providers: readonly Fields[];
  /** Asks the server to switch, and resolves to the value in force afterwards. */
  onChoose(field: ModelField, choice: string): Promise<string | undefined>;
}

const providerId = ({ type, name }: Fields): string | undefined => asText(type ?? name);

/** The provider and the model: form controls where the server can switch them, and plain text where it cannot. */
export function renderModelPicker(i18n: I18n, props: ModelPickerProps): TemplateResult {
  const { providers, state } = props;
  const models = providers.find((provider) => providerId(provider) === state.session.provider)?.models;
  const providerRow = renderRow(i18n, props, 'provider', providers.map(providerId));
  const modelRow = renderRow(i18n, props, 'model', Array.isArray(models) ? models.map(asText) : []);
  return html`${providerRow}${modelRow}`;
}

function renderRow(
  { labels }: I18n,
  { state, onChoose }: ModelPickerProps,
  field: ModelField,
  offered: readonly (string | undefined)[],
): unknown {
  const current = state.session[field];
  if (!current) return nothing;
  const choices = [...new Set([...offered, current])].filter((choice) => choice !== undefined);
  const isRunning = state.live !== undefined;
  const label = html`<label class="muted" for=${field}>${labels[field]}</label>`;

  const onChange = async (event: Event): Promise<void> => {
    const control = event.target as HTMLInputElement | HTMLSelectElement;
    const choice = control.value.trim();
    const isNewChoice = choice !== '' && choice !== current;
    // The control shows what the server confirmed, not what was asked for.
    const confirmed = isNewChoice ? await onChoose(field, choice) : current;
    control.value = confirmed ?? '';
  };

  if (choices.length > 1) {
    return html`${label}
      <div class="choice">
        <select id=${field} ?disabled=${isRunning} @change=${onChange}>
          ${choices.map((choice) => html`<option value=${choice} .selected=${choice === current}>${choice}</option>`)}
        </select>${icon(CHEVRON)}
      </div>`;
  }
  // A server that lists no models takes any name.
  if (field === 'model' && state.capabilities.switchModel) {
    return html`${label}
      <input id=${field} spellcheck="false" autocomplete="off" ?disabled=${isRunning} .value=${current} @change=${onChange} />`;
  }
  return html`<span class="muted">${labels[field]}</span><bdi class="value truncate" title=${current}>${current}</bdi>`;
}
