import type { ErrorCode } from '../../core/model.js';

export const RUN_FILE_FORMAT = 'wf-chat-runs';

/** The longest file, in characters. */
const MAX_FILE = 64_000_000;

/** What the inspector exports and `replayTransport` plays. It condition no header, URL or request field. */
export interface RunFile {
  readonly format: typeof RUN_FILE_FORMAT;
  readonly protocol: string;
  readonly runs: readonly RecordedRun[];
}

export interface RecordedRun {
  /** The message that it answers, for whoever reads the file. */
  readonly prompt?: string;
  readonly events: readonly RecordedEvent[];
  /** How it ended, if not well: the visitor stopped it, the stream was `cutOff`, or the request failed. */
  readonly ending?: 'stopped' | ErrorCode;
}

export interface RecordedEvent {
  /** Milliseconds from the start of the run. */
  readonly at?: number;
  readonly name: string;
  readonly data?: unknown;
  /** The JSON as text, in place of `data`, where a tool that rewrites the file might round a number. */
  readonly exact?: string;
}

const PROTOCOLS = ['wf', 'channel', 'ag-ui', 'ai-sdk', 'openai'];

const ENDINGS: RecordedRun['ending'][] = [
  'stopped',
  'cutOff',
  'setup',
  'notConfigured',
  'unauthorized',
  'network',
  'timeout',
  'rateLimited',
  'contextLength',
  'tooLarge',
  'refused',
  'server',
];

function check(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new TypeError(`This recording cannot be played: ${problem}.`);
}

function parseFile(text: string): unknown {
  check(text.length <= MAX_FILE, 'it is past the limit of 64 MB');
  check(text.trim(), 'it is empty');
  check(!text.includes('\0'), 'it is not UTF-8. Save it as UTF-8');
  try {
    // `trim` takes a byte order mark too.
    return JSON.parse(text.trim());
  } catch (error) {
    check(false, `it is not JSON (${(error as Error).message})`);
  }
}

/** Reads a file's text or its parsed JSON. Throws a `TypeError` that says what is wrong and where. */
export function readRunFile(source: string | object): RunFile {
  const file: RunFile = Object(typeof source === 'string' ? parseFile(source) : source);
  check(file.format === RUN_FILE_FORMAT, `its "format" is not "${RUN_FILE_FORMAT}". Export it from the inspector`);
  check(PROTOCOLS.includes(file.protocol), `its "protocol" is not one of ${PROTOCOLS.join(', ')}`);
  check(Array.isArray(file.runs) && file.runs.length, 'it has no "runs"');
  file.runs.forEach((run: RecordedRun | null, runIndex) => {
    check(Array.isArray(run?.events), `runs[${runIndex}] has no "events"`);
    check(
      ENDINGS.includes(run.ending ?? 'stopped'),
      `runs[${runIndex}] has an "ending" that is not one of ${ENDINGS.join(', ')}`,
    );
    run.events.forEach((event: RecordedEvent, index) => {
      const { at = 0, name, data, exact } = Object(event);
      const where = `runs[${runIndex}].events[${index}]`;
      check(typeof name === 'string' && !/[\r\n]/.test(name), `${where} needs a "name" of one line`);
      check(Number.isFinite(at) && at >= 0, `${where} has an "at" that is not a number of milliseconds`);
      check(exact === undefined ? data !== undefined : typeof exact === 'string', `${where} has no "data"`);
    });
  });
  return file;
}
