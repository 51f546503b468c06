import type { Change, Moment } from './changes.js';
import { Notifier } from './notifier.js';
import { openState, reduce } from './reducer.js';
import { newId, type ChatState } from './state.js';

/** Hears each change at once. What it touched is whatever differs between the two states, by identity. */
export type Observer = (change: Change, before: ChatState, state: ChatState) => void;

const TEXT_CHANGES = new Set<Change['type']>(['text', 'reasoning', 'tool-args']);

export const currentMoment = (): Moment => ({ now: Date.now(), newId });

/** Runs someone else's code. If it throws, that is reported and harms nothing here. */
export function safely<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    console.error(error);
    return undefined;
  }
}

/** Holds the state. Every change takes this one path, through the reducer and on to whoever listens. */
export class Dispatcher {
  state = openState({}, currentMoment());
  readonly notifier = new Notifier();
  readonly observers = new Set<Observer>();
  /** Changes that not every observer has heard yet. One that an observer makes waits its turn, so all hear one order. */
  readonly #unheard: Parameters<Observer>[] = [];

  dispatch(change: Change): void {
    const before = this.state;
    this.state = reduce(before, change, currentMoment());
    if (this.state === before) return;
    this.notifier.schedule(TEXT_CHANGES.has(change.type));
    const isFirst = this.#unheard.push([change, before, this.state]) === 1;
    if (!isFirst) return;
    for (const heard of this.#unheard) {
      for (const observer of this.observers) safely(() => observer(...heard));
    }
    this.#unheard.length = 0;
  }
}
