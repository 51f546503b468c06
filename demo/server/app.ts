import { fileURLToPath } from 'node:url';
import type { HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { checkCaller, checkToken, type Access } from './access.js';
import { Refusal } from './refusal.js';

const folder = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

type App = Hono<{ Bindings: HttpBindings }>;

/** Everything over HTTP: the guards, then `routes` under /api, the built files and the demo's pages. */
export function createApp(routes: Hono[], { token, origins }: Access): App {
  const app: App = new Hono();
  app.use((c, next) => {
    checkCaller(c.env.incoming, origins);
    return next();
  });
  app.use(cors({ origin: origins }));

  app.use('/api/*', (c, next) => {
    checkToken(/^Bearer (.+)/i.exec(c.req.header('Authorization') ?? '')?.[1], token);
    return next();
  });
  for (const group of routes) app.route('/api', group);

  app.get('/dist/*', serveStatic({ root: folder('../..') }));
  app.get('*', serveStatic({ root: folder('../pages') }));

  app.notFound((c) => c.json({ error: `There is no ${c.req.method} ${c.req.path}.` }, 404));
  app.onError((error, c) => c.json({ error: error.message }, error instanceof Refusal ? error.status : 500));
  return app;
}
