// The transport of docs/custom-transport.md, as that page has it, and its dialect.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const page = readFileSync(new URL('../../../docs/custom-transport.md', import.meta.url), 'utf8');
const core = new URL('../../../src/headless.ts', import.meta.url).href;
const folder = mkdtempSync(join(tmpdir(), 'wf-example-'));
const file = join(folder, 'example.mts');
writeFileSync(file, /```ts\r?\n(.*?)```/s.exec(page)[1].replace('wf-chat/core', core));
const { linesTransport } = await import(pathToFileURL(file).href).finally(() => rmSync(folder, { recursive: true }));

const line = (kind, fields = {}) => `${JSON.stringify({ kind, ...fields })}\n`;

export const docsExample = {
  transport: ({ endpoint }) => linesTransport(endpoint),
  start: () => '\n',
  text: (text) => line('text', { text }),
  call: (id, name, args) => line('call', { id, name, args }),
  result: (id, output) => line('result', { id, output: JSON.parse(output) }),
  custom: (value) => line('map', { value }),
  fail: (message) => line('error', { message }),
  end: () => line('end'),
  check: ({ messages }) => messages.filter(({ role }) => role === 'user').map(({ text }) => text),
};
