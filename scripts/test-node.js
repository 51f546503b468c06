// Runs the tests whose names end in `.SUFFIX.test.ts` under Node's own runner, which cannot glob before Node 21.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const suffixes = process.argv.slice(2).map((suffix) => `.${suffix}.test.ts`);
const files = readdirSync('test', { recursive: true })
  .filter((file) => suffixes.some((suffix) => file.endsWith(suffix)))
  .map((file) => join('test', file));
// A test that hangs fails its file, rather than the whole run never ending.
const timeout = `--test-timeout=${process.argv.includes('slow') ? 900_000 : 180_000}`;
const flags = [timeout, '--import', 'tsx', '--test', '--test-reporter=spec', '--test-concurrency=2'];
process.exit(spawnSync(process.execPath, [...flags, ...files], { stdio: 'inherit' }).status ?? 1);
