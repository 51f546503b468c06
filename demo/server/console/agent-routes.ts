import { existsSync, readFileSync } from 'node:fs';
import { Hono } from 'hono';
import { z } from 'zod';
import { SKILLS } from '../agent/skills.js';
import { toolSpecs } from '../agent/tools.js';
import type { Channel } from '../channel/connection.js';
import { readBody } from '../refusal.js';
import { changeSettings, showSettings } from '../settings.js';

const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));

const AGENTS = [{ name: 'main', description: 'Answers every message itself. It has no sub-agents.' }];

const CHANNELS = [
  { name: 'webui', description: 'The channel protocol, at /ws' },
  { name: 'wf', description: 'The wf: protocol, at /api/chat' },
];

/** There once `npm run examples` has run. */
const EXAMPLES = new URL('../../../dist/examples/vue/index.html', import.meta.url);

/** What the agent is and can do, and its settings. */
export function agentRoutes({ agent: { providers, settings, workspace }, sessions, connections }: Channel): Hono {
  return new Hono()
    .get('/health', (c) => c.json({ status: 'ok', version, sessions: sessions.size }))
    .get('/status', (c) =>
      c.json({
        status: 'running',
        cwd: workspace.root,
        ...providers.current,
        connectedClients: connections.size,
        examples: existsSync(EXAMPLES),
      }),
    )
    .get('/tools', (c) => c.json(toolSpecs))
    .get('/skills', (c) => c.json(SKILLS))
    .get('/agents', (c) => c.json(AGENTS))
    .get('/channels', (c) =>
      c.json({ channels: CHANNELS.map((each) => ({ ...each, ...providers.current, status: 'running', roles: [] })) }),
    )
    .get('/model-status', (c) => {
      const onlineProviders = providers.all.map(({ name, description, models }) => {
        const status = name === providers.current.provider ? 'active' : 'available';
        return { name, type: name, description, status, models };
      });
      return c.json({ ...providers.current, onlineProviders });
    })
    .get('/config', (c) => c.json(showSettings(settings)))
    .patch('/config', async (c) =>
      c.json({ ok: true, ...changeSettings(settings, await readBody(c, z.looseObject({}))) }),
    );
}
