import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { approvalLabels } from '../../i18n/en/approval.js';

type Labels = Pick<typeof approvalLabels, 'timeLeft' | 'mayHaveExpired'>;

const minutesAndSeconds = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

class Countdown extends AsyncDirective {
  #timer?: ReturnType<typeof setTimeout>;
  #tick = (): void => {};

  /** At zero the card stays answerable: the visitor's clock may be wrong, and only the server knows. */
  render(expiresAt: number, labels: Labels): string {
    const msLeft = expiresAt - Date.now();
    const seconds = Math.ceil(msLeft / 1000);
    this.#tick = () => this.setValue(this.render(expiresAt, labels));
    clearTimeout(this.#timer);
    if (seconds <= 0) return labels.mayHaveExpired;
    const untilNextSecond = msLeft - (seconds - 1) * 1000;
    if (this.isConnected) this.#timer = setTimeout(this.#tick, untilNextSecond);
    return labels.timeLeft(minutesAndSeconds(seconds));
  }

  protected override disconnected(): void {
    clearTimeout(this.#timer);
  }

  protected override reconnected(): void {
    this.#tick();
  }
}

export const countdown = directive(Countdown);
