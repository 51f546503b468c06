import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Refusal } from './refusal.js';

export interface Access {
  token?: string;
  /** Origins to allow beside the server's own. */
  origins: string[];
}

/**
 * Listening on loopback is not enough: any page that the user has open can send requests there,
 * by address (its Origin gives it away) or through a name that it points there (its Host does).
 */
export function checkCaller({ headers: { host = '', origin } }: IncomingMessage, origins: string[]): void {
  if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(host)) {
    throw new Refusal('This server answers only as localhost or 127.0.0.1.', 403);
  }
  if (origin !== undefined && origin !== `http://${host}` && !origins.includes(origin)) {
    throw new Refusal(`Pages from ${origin} may not use this server. Add that origin to WF_ORIGINS.`, 403);
  }
}

export function checkToken(given: string | null | undefined, token: string | undefined): void {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  if (token && !timingSafeEqual(digest(given ?? ''), digest(token))) {
    throw new Refusal('The Bearer token is missing or wrong.', 401);
  }
}
