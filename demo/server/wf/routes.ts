import { Hono, type Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import type { Agent } from '../agent/agent.js';
import { toolFor } from '../agent/tools.js';
import { chatMessage } from '../models/model.js';
import { readBody } from '../refusal.js';
import type { KeptRuns } from './kept-runs.js';
import { RunLog } from './run-log.js';
import { streamRun, type OpenApprovals } from './stream.js';

/** A chat with `resume` sends its conversation's `id`. */
const chatBody = z.object({ id: z.string().optional(), messages: z.array(chatMessage).min(1) });

const approveBody = z.discriminatedUnion('decision', [
  z.object({ id: z.string(), decision: z.literal('approved') }),
  z.object({ id: z.string(), decision: z.literal('rejected'), note: z.string().optional() }),
  z.object({ id: z.string(), decision: z.literal('modified'), modifiedArgs: z.looseObject({}) }),
]);

/** The `wf:` protocol: one POST is one run, and decisions come in beside it. */
export function wfRoutes(agent: Agent, kept: KeptRuns): Hono {
  const approvals: OpenApprovals = new Map();

  function respond(c: Context, run: RunLog, id?: string): Response {
    const { signal } = c.req.raw; // Aborts when the client leaves.
    return streamSSE(c, async (stream) => {
      for await (const frames of run.read(signal)) await stream.write(frames);
      // A run that is not kept ends with its client. A kept one is forgotten once read, or it would show twice.
      if (!id) run.stop();
      else if (!signal.aborted && kept.get(id) === run) kept.drop(id);
    });
  }

  return new Hono()
    .post('/chat', async (c) => {
      const { id, messages } = await readBody(c, chatBody);
      const traceId = c.req.header('X-Trace-Id') ?? crypto.randomUUID();
      const run = new RunLog((send, signal) => streamRun(agent, { id: traceId, messages, approvals, signal, send }));
      if (id) kept.keep(id, run);
      return respond(c, run, id);
    })
    .get('/chat/:id/stream', (c) => {
      const id = c.req.param('id');
      const run = kept.get(id);
      return run ? respond(c, run, id) : c.body(null, 204);
    })
    .post('/chat/:id/stop', (c) => {
      kept.drop(c.req.param('id'));
      return c.body(null, 204);
    })
    .post('/approve', async (c) => {
      const answer = await readBody(c, approveBody);
      const approval = approvals.get(answer.id);
      if (!approval) return c.json({ ok: false, error: 'This approval was already answered, or has expired.' });
      // Arguments that do not fit are a 400, and the approval stays open for another try.
      if (answer.decision === 'modified') toolFor(approval.call.name, answer.modifiedArgs);
      approvals.delete(answer.id);
      approval.decide(answer);
      return c.json({ ok: true });
    });
}
