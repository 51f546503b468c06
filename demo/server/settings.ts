import { z } from 'zod';

const MASK = '********';

const schema = z.object({
  'agent.systemPrompt': z.string().max(10_000).default('You help with a small project. Look at its files with tools.'),
  'agent.maxTurns': z.int().min(1).max(1000).default(20),
  'agent.maxContext': z.int().min(100).default(128_000),
  'approvals.askBeforeWriting': z.boolean().default(true),
  'approvals.timeoutSeconds': z.number().positive().max(3600).default(300),
  // The client library insists on a key, though a local model needs none.
  'provider.apiKey': z.string().min(1).default('none'),
});

/** What PATCH /config can change, under the dotted keys that it uses. */
export type Settings = z.infer<typeof schema>;

export function defaultSettings(apiKey?: string): Settings {
  return schema.parse({ 'provider.apiKey': apiKey });
}

/** The settings as a nested object, with the secret masked. */
export function showSettings(settings: Settings): object {
  const groups: Record<string, object> = {};
  for (const [key, value] of Object.entries({ ...settings, 'provider.apiKey': MASK })) {
    const [group, name] = key.split('.') as [string, string];
    groups[group] = { ...groups[group], [name]: value };
  }
  return groups;
}

/** Applies what it can. Unknown keys, values that do not fit and the mask itself are skipped. */
export function changeSettings(settings: Settings, changes: object): { updated: string[]; skipped: string[] } {
  const updated: string[] = [];
  const skipped: string[] = [];
  for (const [key, value] of Object.entries(changes)) {
    const fits = Object.hasOwn(settings, key) && value !== MASK && schema.safeParse({ [key]: value }).success;
    if (fits) Object.assign(settings, { [key]: value });
    (fits ? updated : skipped).push(key);
  }
  return { updated, skipped };
}
