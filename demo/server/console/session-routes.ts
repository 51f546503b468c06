import { Hono } from 'hono';
import { z } from 'zod';
import type { Channel } from '../channel/connection.js';
import { addSession, type Session } from '../channel/session.js';
import { Refusal, validate } from '../refusal.js';

const paging = z.object({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).default(50),
});

function describe({ id, createdAt, updatedAt, mode }: Session): object {
  return { id, createdAt, updatedAt, type: mode, channel: 'webui' };
}

export function sessionRoutes({ sessions, connections }: Channel): Hono {
  function find(id: string): Session {
    const session = sessions.get(id);
    if (!session) throw new Refusal(`There is no session ${id}.`, 404);
    return session;
  }

  return new Hono()
    .get('/sessions', (c) => {
      const newestFirst = [...sessions.values()].reverse().sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
      return c.json(newestFirst.filter(({ isAbandoned }) => !isAbandoned).map(describe));
    })
    .post('/sessions', (c) => c.json(describe(addSession(sessions))))
    .get('/sessions/:id', (c) => c.json(describe(find(c.req.param('id')))))
    .get('/sessions/:id/events', (c) => {
      // `offset` counts back from the newest event, and each page is oldest first.
      const { offset, limit } = validate(paging, c.req.query(), 'query');
      const { events } = find(c.req.param('id'));
      const end = Math.max(0, events.length - offset);
      return c.json(events.slice(Math.max(0, end - limit), end));
    })
    .delete('/sessions/:id', async (c) => {
      const session = find(c.req.param('id'));
      sessions.delete(session.id);
      for (const connection of [...connections].filter((each) => each.session === session)) {
        connection.stop();
        await connection.idle;
        connection.switchTo(addSession(sessions));
      }
      return c.json({ ok: true });
    })
    .post('/sessions/:id/switch', (c) => {
      const session = find(c.req.param('id'));
      // The request does not say whose it is, and switching every socket would disturb other tabs.
      const [connection, another] = connections;
      if (!connection || another || connection.session.running) {
        throw new Refusal('This route needs exactly one socket, and an idle one. Send switch_session instead.', 409);
      }
      connection.session = session;
      connection.greet();
      return c.json({ ok: true });
    });
}
