import { z } from 'zod';
import { parseJson, validate } from '../refusal.js';

const image = z.object({ data: z.base64(), media_type: z.string().regex(/^image\/[\w.+-]+$/) });

const clientFrame = z.discriminatedUnion('type', [
  z.object({ type: z.literal('chat'), content: z.string(), images: z.array(image).default([]) }),
  z.object({ type: z.literal('stop') }),
  z.object({ type: z.literal('permission'), result: z.enum(['yes', 'no', 'always']) }),
  z.object({ type: z.literal('set_mode'), mode: z.enum(['normal', 'precise']) }),
  z.object({ type: z.literal('switch_session'), sessionId: z.string() }),
  z.object({ type: z.literal('rollback'), toTurnId: z.int() }),
  z.object({ type: z.literal('switch_provider'), provider: z.string(), model: z.string().optional() }),
  z.object({ type: z.literal('switch_model'), provider: z.string().optional(), model: z.string() }),
]);

export type ClientFrame = z.infer<typeof clientFrame>;
export type ChatFrame = Extract<ClientFrame, { type: 'chat' }>;

export type Send = (type: string, fields?: object) => void;

/** Throws for a broken frame. One of an unknown type gives nothing, since it gets no reply. */
export function readFrame(text: string): ClientFrame | undefined {
  const frame = validate(z.looseObject({ type: z.string() }), parseJson(text, 'frame'), 'frame');
  const known = clientFrame.options.some(({ shape }) => shape.type.value === frame.type);
  return known ? validate(clientFrame, frame, `${frame.type} frame`) : undefined;
}
