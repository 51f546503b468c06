import assert from 'node:assert/strict';
import { it } from 'node:test';
import { startServer } from '../../../demo/server/server.ts';
import { until } from '../../support/until.ts';
import { join } from './setup.ts';

it('edits a file on the reference server, rolls it back, and reopens the session', async (t) => {
  const server = await startServer();
  t.after(server.close);
  const chat = join(t, { url: `${server.url}/ws` });
  chat.send('Raise the tax rate to 21%');
  await chat.decide((await chat.asking()).approval.id, { type: 'approve' });
  const { parts, status } = await chat.finished();
  assert.equal(status, 'done');
  assert.ok(parts.find(({ diff }) => diff).diff.lines.some(({ kind }) => kind === 'add'));
  const transcript = chat.transcript();

  await chat.perform({ type: 'mode', mode: 'precise' });
  const turns = async () => (await (await fetch(`${server.url}/api/rollback/status`)).json()).turns;
  await chat.perform({ type: 'rollback', turn: (await turns())[0] });
  assert.deepEqual(await turns(), []);

  chat.open({ session: { id: chat.getSnapshot().session.id } });
  await until(() => chat.transcript().length);
  assert.deepEqual(chat.transcript(), transcript);
});
