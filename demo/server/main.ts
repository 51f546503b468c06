// What `npm start` runs. docs/reference-server.md lists the environment variables.
import { z } from 'zod';
import { validate } from './refusal.js';
import { startServer } from './server.js';

const environment = z
  .object({
    PORT: z.coerce.number().int().min(0).max(65535).default(5173),
    WF_TOKEN: z.string().optional(),
    WF_ORIGINS: z.string().default(''),
    WF_PACE: z.coerce.number().min(0).default(1),
    OPENAI_BASE_URL: z.url({ protocol: /^https?$/ }).optional(),
    OPENAI_API_KEY: z.string().optional(),
    OPENAI_MODEL: z.string().optional(),
  })
  .refine((env) => !env.OPENAI_BASE_URL === !env.OPENAI_MODEL, 'Set both OPENAI_BASE_URL and OPENAI_MODEL, or neither');

try {
  const given = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value));
  const env = validate(environment, given, 'environment');
  const { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: apiKey, OPENAI_MODEL: name } = env;
  const server = await startServer({
    port: env.PORT,
    token: env.WF_TOKEN,
    origins: env.WF_ORIGINS.match(/[^\s,]+/g)?.map((origin) => origin.replace(/\/$/, '')),
    pace: env.WF_PACE,
    model: baseURL && name ? { baseURL, apiKey, name } : undefined,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => server.close().then(() => process.exit()));
  }
  console.log(`The wf-chat demo is at ${server.url}`);
  console.log(`Model: ${name ?? 'scripted (OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL choose a real one)'}`);
  console.log(`Files: ${server.workspace}`);
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(code === 'EADDRINUSE' ? `${message}. Set PORT to a free port.` : message);
  process.exitCode = 1;
}
