import { readdirSync, readFileSync } from 'node:fs';

const read = (folder) =>
  Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(`${folder}/${file}`, 'utf8')]));

/** Gives a protocol's recorded runs by file name, so that a new recording is replayed with no change to the tests. */
export const runsPlugin = () => ({
  name: 'runs',
  executeCommand: ({ command, payload }) => (command === 'read-runs' ? read(`test/runs/${payload}`) : undefined),
});
