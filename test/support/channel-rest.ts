// The REST routes of the three kinds of channel server, quirks included.
import { text } from 'node:stream/consumers';

const PAGE = '<!doctype html><title>App</title><div id="app"></div>';
const described = (...names) => names.map((name) => ({ name, description: `About ${name}` }));

/** What a new server holds. Tests may read and change it. */
export const startingState = () => ({
  provider: 'deepseek',
  model: 'demo-model',
  config: { provider: { name: 'deepseek', apiKey: 'sk-****abcd' }, agent: { maxTurns: 100, verbose: false } },
  turns: [1, 2, 3],
  workflow: { active: false, name: null, phase: null, steps: [] },
  processes: [{ handle: 'p1', name: 'dev', command: 'npm run dev', pid: 4242, status: 'running', startTime: 1782e9 }],
  knowledge: [{ id: 'k1', title: 'Tax rates', tags: ['tax'], content: 'The rate is 19 %.', source: 'rates.md' }],
});

function eventsPage({ kind, paging, maxLimit }, events, query) {
  const offset = Number(query.get('offset') ?? 0);
  const limit = Math.min(Number(query.get('limit') ?? 50), maxLimit);
  if (kind !== 'spec') return events.slice(kind === 'basic' ? -50 : -limit);
  const end = Math.max(0, events.length - offset);
  return paging === 'newest' ? events.slice(Math.max(0, end - limit), end) : events.slice(offset, offset + limit);
}

function patchConfig(config, changes) {
  const [updated, skipped] = [[], []];
  for (const [key, value] of Object.entries(changes)) {
    const path = key.split('.');
    const name = path.pop();
    const parent = path.reduce((object, step) => object?.[step], config);
    if (parent && name in parent) parent[name] = value;
    (parent && name in parent ? updated : skipped).push(key);
  }
  return { ok: true, updated, skipped };
}

/** Each route gives its answer, or nothing for a 404. */
function routes(server, { id, query, body }) {
  const { state, sessions, sockets } = server;
  const { provider, model } = state;
  const summary = (session) => session && { id: session.id, createdAt: session.createdAt };
  const all = {
    'GET /health': () => ({ status: 'ok', version: '0.9.6', sessions: sessions.size }),
    'GET /status': () => ({ status: 'running', cwd: '/srv/shop', provider, model, connectedClients: sockets.size }),
    'GET /sessions': () =>
      [...sessions.values()].map((session) => ({ ...summary(session), updatedAt: session.createdAt, type: 'normal' })),
    'POST /sessions': () => summary(server.session()),
    'GET /sessions/:id': () => summary(server.kind === 'spec' ? sessions.get(id) : server.session(id)),
    'DELETE /sessions/:id': () => ({ ok: sessions.delete(id) }),
    'GET /sessions/:id/events': () => eventsPage(server, sessions.get(id)?.events ?? [], query),
    'GET /tools': () => [
      { name: 'bash', description: 'Runs a command', schema: { properties: { command: { type: 'string' } } } },
      { name: 'read', description: 'Reads a file', schema: null },
    ],
    'GET /skills': () => described('review'),
    'GET /agents': () => described('explorer'),
    'GET /workflows': () => described('release'),
    'GET /config': () => state.config,
    'GET /rollback/status': () => ({ turns: state.turns, lastTurnId: state.turns.at(-1) }),
    'POST /rollback': () => ({ message: 'Rollback is available through the agent.' }),
    'GET /kb/stats': () => ({ totalEntries: state.knowledge.length }),
    'GET /kb/query': () => ({
      results: state.knowledge
        .filter((entry) => `${entry.title} ${entry.content}`.toLowerCase().includes(query.get('q')?.toLowerCase()))
        .map((entry) => ({ entry, score: 0.9 })),
    }),
    'GET /processes': () => state.processes,
  };
  const spec = {
    'GET /channels': () => [{ name: 'webui', status: 'running' }],
    'PATCH /config': () => patchConfig(state.config, body),
    'POST /rollback': () => ({ ok: !!state.turns.splice(-body.turns).length }),
    'POST /sessions/:id/switch': () => sessions.has(id) && (server.newest()?.enter(id), { ok: true }),
    'POST /processes/:id/kill'() {
      const process = state.processes.find(({ handle }) => handle === id);
      return process && ((process.status = 'stopped'), { ok: true });
    },
  };
  const extended = {
    'GET /channels': () => ({ channels: [{ name: 'main', provider, model, description: 'Main', roles: ['chat'] }] }),
    'PATCH /config': spec['PATCH /config'],
    'GET /commands': () => [{ id: 'help', label: '/help', description: 'Shows help', category: 'general' }],
    'GET /model-status': () => ({
      provider,
      model,
      onlineProviders: described('deepseek', 'openai').map((it) => ({ ...it, type: it.name, status: 'online' })),
    }),
    'GET /workflows/status': () => state.workflow,
    'POST /workflows/activate'() {
      if (body.name !== 'release') return { success: false, message: `Unknown workflow: ${body.name}` };
      state.workflow = { active: true, name: body.name, phase: 'plan', steps: [] };
      return { success: true };
    },
    'POST /workflows/deactivate': () => ((state.workflow = startingState().workflow), { success: true }),
  };
  return { ...all, ...{ spec, extended }[server.kind] };
}

export async function answerRest(server, request, response) {
  const { method, headers } = request;
  const { pathname, searchParams: query } = new URL(request.url, 'http://127.0.0.1');
  const body = await text(request).catch(() => '');
  if (server.cors) {
    for (const what of ['origin', 'methods', 'headers']) response.setHeader(`access-control-allow-${what}`, '*');
    response.setHeader('access-control-allow-headers', 'Content-Type, Authorization');
  }
  if (method === 'OPTIONS') return response.writeHead(204).end();
  server.requests.push({ method, url: request.url, headers, body });
  await server.restGate;
  const json = (status, value) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

  if (server.rest === 'blocked') return response.destroy();
  if (server.rest === 'hang') return;
  if (server.rest === 'html') return response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
  if (server.token && headers.authorization !== `Bearer ${server.token}`) return json(401, { error: 'Unauthorized' });
  if (headers['content-type']?.includes('json') && !body) return json(400, { error: 'Body cannot be empty' });

  let id;
  const route = pathname
    .replace(/^\/api/, '')
    .replace(
      /^(\/(?:sessions|processes)\/)([^/]+)/,
      (_, start, name) => ((id = decodeURIComponent(name)), `${start}:id`),
    );
  const answer =
    server.rest === 'on' && routes(server, { id, query, body: body && JSON.parse(body) })[`${method} ${route}`]?.();
  return answer ? json(200, answer) : json(404, { error: 'Not found' });
}
