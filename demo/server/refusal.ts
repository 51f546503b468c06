import type { Context } from 'hono';
import type { ClientErrorStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';

/** The largest body or frame, in bytes. */
export const MAX_BYTES = 16 * 2 ** 20;

/** A request that the server will not carry out. The message is for the person who made it. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: ClientErrorStatusCode = 400,
  ) {
    super(message);
  }
}

/** Gives `value` its type, or refuses it and names the first field that is wrong. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  throw new Refusal(`Bad ${what}${path.length ? ` at ${z.core.toDotPath(path)}` : ''}. ${message}.`);
}

export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(`Bad ${what}: not JSON. ${(error as Error).message}.`);
  }
}

export async function readBody<T>({ req }: Context, schema: z.ZodType<T>): Promise<T> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling would drop the connection before the refusal is sent.
  for await (const chunk of req.raw.body!.values({ preventCancel: true })) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Refusal(`The body is over ${MAX_BYTES / 2 ** 20} MB.`, 413);
    chunks.push(chunk);
  }
  return validate(schema, parseJson(new TextDecoder().decode(Buffer.concat(chunks)), 'body'), 'body');
}
