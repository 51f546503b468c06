import type { Context } from 'hono';
import type { ClientErrorStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';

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
  return validate(schema, parseJson(await req.text(), 'body'), 'body');
}
