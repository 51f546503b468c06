import { Hono } from 'hono';
import { z } from 'zod';
import type { Agent } from '../agent/agent.js';
import { WORKFLOWS, type Workflows } from '../project/workflows.js';
import { readBody, Refusal } from '../refusal.js';
import { readEntries, searchEntries } from './knowledge.js';

/** Rollback, knowledge, processes and workflows: the routes that act on the temporary folder. */
export function projectRoutes({ journal, workspace, processes }: Agent, workflows: Workflows): Hono {
  return new Hono()
    .get('/rollback/status', (c) => c.json({ turns: journal.turns, lastTurnId: journal.turns.at(-1) }))
    .post('/rollback', async (c) => {
      const { turns: count } = await readBody(c, z.object({ turns: z.int().min(1) }));
      const turn = journal.turns.at(-count);
      if (!turn) throw new Refusal(`Turns asked for: ${count}. Turns that can be undone: ${journal.turns.length}.`);
      return c.json({ ok: true, message: journal.rollBack(turn) });
    })

    .get('/kb/query', (c) => c.json({ results: searchEntries(readEntries(workspace), c.req.query('q') ?? '') }))
    .get('/kb/stats', (c) => c.json({ totalEntries: readEntries(workspace).length }))

    .get('/processes', (c) => c.json(processes.list()))
    .post('/processes/:handle/kill', async (c) => {
      await processes.kill(c.req.param('handle'));
      return c.json({ ok: true });
    })

    .get('/workflows', (c) => c.json(WORKFLOWS.map(({ name, description }) => ({ name, description }))))
    .get('/workflows/status', (c) => c.json(workflows.status))
    .post('/workflows/activate', async (c) => {
      workflows.start((await readBody(c, z.object({ name: z.string() }))).name);
      return c.json({ success: true });
    })
    .post('/workflows/deactivate', (c) => {
      workflows.stop();
      return c.json({ success: true });
    });
}
