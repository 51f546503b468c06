import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import type { Agent } from '../agent/agent.js';
import { toolFor } from '../agent/tools.js';
import { chatMessage } from '../models/model.js';
import { readBody } from '../refusal.js';
import { streamRun, type OpenApprovals } from './stream.js';

const chatBody = z.object({ messages: z.array(chatMessage).min(1) });

const approveBody = z.discriminatedUnion('decision', [
  z.object({ id: z.string(), decision: z.literal('approved') }),
  z.object({ id: z.string(), decision: z.literal('rejected'), note: z.string().optional() }),
  z.object({ id: z.string(), decision: z.literal('modified'), modifiedArgs: z.looseObject({}) }),
]);

/** The `wf:` protocol: one POST is one run, and decisions come in beside it. */
export function wfRoutes(agent: Agent): Hono {
  const approvals: OpenApprovals = new Map();

  return new Hono()
    .post('/chat', async (c) => {
      const { messages } = await readBody(c, chatBody);
      const id = c.req.header('X-Trace-Id') ?? crypto.randomUUID();
      const { signal } = c.req.raw; // Aborts when the client leaves.
      return streamSSE(c, async (stream) => {
        let written: Promise<unknown> = Promise.resolve();
        const send = (event: string, data: object): void => {
          written = stream.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
        };
        await streamRun(agent, { id, messages, approvals, signal, send });
        await written;
      });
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
