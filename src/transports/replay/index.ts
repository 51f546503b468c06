import type { Transport } from '../../core/transport.js';
import { replayChannel } from './channel.js';
import { replayHttp } from './http.js';
import { readRunFile } from './run-file.js';

export interface ReplayOptions {
  /** How many times faster than recorded. `Infinity` does not wait at all. Default: 1. */
  readonly speed?: number;
}

/**
 * Plays a file that the inspector exported, as its text or its parsed JSON, through its protocol's own decoder. Each
 * message plays the next run, and each conversation starts from the first. Throws if the file cannot be read.
 */
export function replayTransport(source: string | object, { speed = 1 }: ReplayOptions = {}): Transport {
  const file = readRunFile(source);
  if (Number.isNaN(Number(speed)) || speed <= 0) throw new RangeError('speed must be more than 0.');
  const replay = file.protocol === 'channel' ? replayChannel : replayHttp;
  return { connect: (link) => replay(link, file, speed) };
}
