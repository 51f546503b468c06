import assert from 'node:assert/strict';
import { test } from 'node:test';
import { diagnose } from '../../src/elements/inspector/diagnose.ts';
import { MAX_KEPT, Recorder } from '../../src/elements/inspector/recorder.ts';

const times = (from, count, gap) => Array.from({ length: count }, (_, index) => ({ at: from + index * gap }));

for (const [name, events, buffered] of [
  ['all at once after a wait', times(3000, 80, 0.1), true],
  [
    'in blocks, as a proxy fills its buffer',
    [...times(900, 60, 0), ...times(1800, 60, 0), ...times(2700, 5, 0), ...times(3600, 60, 0)],
    true,
  ],
  ['steadily after a long think', times(9000, 80, 20), false],
  ['all at once with no wait', times(15, 80, 0), false],
  ['fast, around a slow tool', [...times(10, 40, 0), ...times(2000, 40, 0)], false],
  ['few', times(3000, 3, 0), false],
]) {
  test(`events that come ${name} are ${buffered ? '' : 'not '}called buffered`, () => {
    assert.equal(
      diagnose(events, []).some(({ fix }) => fix.includes('X-Accel-Buffering')),
      buffered,
    );
  });
}

const reply = (id) => ({ id, parts: [], status: 'done' });
const during = (id) => ({ messages: [], live: reply(id) });
const MEGABYTE = { name: 'wf:token', data: 'x'.repeat(1_000_000) };

test('old runs make room for new ones', () => {
  const recorder = new Recorder();
  for (let id = 0; id < 30; id++) {
    recorder.add(MEGABYTE, during(id));
    recorder.end(reply(id), during(id));
  }
  assert.deepEqual(
    recorder.traces.map(({ number }) => number),
    [24, 25, 26, 27, 28, 29, 30],
  );
});

test('a run past the limit keeps its start, and is exported as cut off', () => {
  const recorder = new Recorder();
  for (let i = 0; i < 30; i++) recorder.add(MEGABYTE, during(1));
  recorder.end(reply(1), during(1));
  const [{ entries, dropped, size }] = recorder.traces;
  assert.deepEqual([entries.length, dropped, size <= MAX_KEPT], [7, 23, true]);
  assert.equal(recorder.toFile().runs[0].ending, 'cutOff');
});
