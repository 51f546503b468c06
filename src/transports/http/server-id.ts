import type { Message } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import { asText } from '../fields.js';
import type { Run } from './protocol.js';

/** Version 0.1.0 saved the id of an AI SDK reply in its `wire`. */
export const serverIdOf = ({ serverId, wire }: Message): string | undefined => serverId ?? asText(Object(wire).id);

export function reportServerId(run: Run, wireId: unknown): void {
  const id = asText(wireId);
  if (id) run.emit({ type: 'server-id', id });
}

/** Whether the reply that the server knows by this id has ended here, in any version. */
export function hasFinishedReply(link: Link, wireId: unknown): boolean {
  const id = asText(wireId);
  const { tree, live } = link.getSnapshot();
  // Some servers give every reply the same id.
  if (!id || live?.serverId === id) return false;
  return tree.some(({ message }) => (serverIdOf(message) ?? message.id) === id);
}
