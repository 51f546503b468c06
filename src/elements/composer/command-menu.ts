import { html, nothing } from 'lit';
import { messageOf } from '../../core/chat-error.js';
import type { ChatController } from '../../core/controller.js';
import { commandLabels } from '../../i18n/en/commands.js';
import { CLOSE, icon } from '../../theme/icon.js';
import type { Command } from '../base/context.js';
import { isComposing, isSubmit } from '../base/keys.js';
import { commandStyles } from './command-styles.js';
import type { DraftOwner } from './draft-owner.js';

/** A slash, a name, and whatever follows it. */
const TYPED_COMMAND = /^\/(\S+)\s*([^]*)$/;

/** Slash commands, and the popup that offers them. Text that names none is an ordinary message. */
export class CommandMenu {
  #index = 0;
  #dismissedAt?: string;
  #showsHelp = false;
  #failure?: string;

  /** It draws in the composer's own shadow root, where the text box can name its options by id. */
  constructor(private readonly host: DraftOwner) {
    host.shadowRoot!.adoptedStyleSheets.push(commandStyles.styleSheet!);
  }

  /** The id of the highlighted option, while the popup is open. */
  get activeId(): string | undefined {
    const count = this.#offered().length;
    return count ? `command-${this.#index % count}` : undefined;
  }

  /** Returns whether the popup took the key. */
  onKey(event: KeyboardEvent): boolean {
    const { key } = event;
    const offered = this.#offered();
    const active = offered[this.#index % offered.length];
    const wasHelping = this.#showsHelp;
    this.#showsHelp = false;
    this.#failure = undefined;
    this.host.requestUpdate();
    if (isComposing(event)) return false;

    if (key === 'Escape' && (active || wasHelping)) this.#dismissedAt = this.host.draft.text;
    else if (active && key === 'ArrowDown') this.#index++;
    else if (active && key === 'ArrowUp') this.#index += offered.length - 1;
    else if (active && key === 'Tab' && !event.shiftKey) this.#write(`/${active.name} `);
    else if (active && isSubmit(event)) this.#run(active, '');
    else {
      this.#index = 0;
      return false;
    }
    event.preventDefault();
    event.stopPropagation();
    this.host.updateComplete.then(() => this.#revealActive());
    return true;
  }

  /** Runs the command that the draft names, if it names one. Only the host's own take words after the name. */
  runTyped(): boolean {
    const [, name = '', argument = ''] = TYPED_COMMAND.exec(this.host.draft.text.trimEnd()) ?? [];
    const known = argument ? this.host.settings.commands : this.#all();
    const command = known?.find((other) => other.name.toLowerCase() === name.toLowerCase());
    if (command && this.host.chat) this.#run(command, argument);
    return !!command;
  }

  render(): unknown {
    const labels = this.host.strings(commandLabels);
    const offered = this.#offered();
    if (this.#failure) return html`<p class="popup failure plain" role="alert">${this.#failure}</p>`;
    if (this.#showsHelp) return this.#renderHelp();
    if (!offered.length) return nothing;
    const option = (command: Command, index: number): unknown =>
      html`<li
        id="command-${index}"
        role="option"
        aria-selected=${`command-${index}` === this.activeId}
        @mousedown=${(event: Event) => event.preventDefault()}
        @click=${() => this.#run(command, '')}
      >
        <bdi dir="ltr">/${command.name}</bdi> <span class="muted">${command.description}</span>
      </li>`;
    return html`<ul class="popup" id="commands" role="listbox" aria-label=${labels.commands}>${offered.map(option)}</ul>`;
  }

  #renderHelp(): unknown {
    const labels = this.host.strings(commandLabels);
    const rows = [
      ...this.#all().map(({ name, description }) => [`/${name}`, description]),
      ['Enter', labels.sendKey],
      ['Shift+Enter', labels.newLineKey],
      ['Home, End', labels.scrollKeys],
    ];
    const close = (): void => {
      this.#showHelp(false);
      this.host.focus();
    };
    return html`<div class="popup help" role="status">
      <dl>${rows.map(([term, meaning]) => html`<dt><bdi dir="ltr">${term}</bdi></dt><dd class="muted">${meaning}</dd>`)}</dl>
      <button class="icon" aria-label=${labels.closeHelp} @click=${close}>${icon(CLOSE)}</button>
    </div>`;
  }

  #showHelp(isShown: boolean): void {
    this.#showsHelp = isShown;
    this.host.requestUpdate();
  }

  #all(): Command[] {
    const { chat, settings } = this.host;
    if (!chat) return [];
    const labels = this.host.strings(commandLabels);
    const builtIn: Command[] = [
      { name: 'help', description: labels.helpCommand, run: () => this.#showHelp(true) },
      { name: 'clear', description: labels.clearCommand, run: () => chat.clear() },
    ];
    if (chat.getSnapshot().capabilities.modes?.includes('precise')) {
      builtIn.push({ name: 'precise', description: labels.preciseCommand, run: () => togglePrecise(chat) });
    }
    const own = settings.commands ?? [];
    return [...builtIn.filter(({ name }) => !own.some((command) => command.name === name)), ...own];
  }

  #offered(): Command[] {
    const { text } = this.host.draft;
    if (!/^\/\S*$/.test(text) || text === this.#dismissedAt) return [];
    const typed = text.slice(1).toLowerCase();
    const matches = this.#all().filter(({ name }) => name.toLowerCase().startsWith(typed));
    const isExact = ({ name }: Command): boolean => name.length === typed.length;
    return [...matches.filter(isExact), ...matches.filter((command) => !isExact(command))];
  }

  #revealActive(): void {
    const option = this.host.renderRoot.querySelector<HTMLElement>('[aria-selected=true]');
    option?.parentElement!.scrollTo({ top: option.offsetTop - option.offsetHeight * 2 });
  }

  #write(text: string): void {
    this.#index = 0;
    this.#dismissedAt = undefined;
    this.host.draft = { ...this.host.draft, text };
  }

  async #run(command: Command, argument: string): Promise<void> {
    const { host } = this;
    const { text } = host.draft;
    const { id } = host.chat!.getSnapshot();
    this.#write('');
    try {
      await command.run(argument, host.chat!);
    } catch (error) {
      if (host.chat?.getSnapshot().id !== id) return;
      if (!host.draft.text) this.#write(text);
      this.#failure = `${host.strings(commandLabels).commandFailed(`/${command.name}`)} ${messageOf(error)}`;
    }
    host.requestUpdate();
  }
}

const togglePrecise = (chat: ChatController): Promise<void> =>
  chat.perform({ type: 'mode', mode: chat.getSnapshot().session.mode === 'precise' ? 'normal' : 'precise' });
