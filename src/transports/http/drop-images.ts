import type { Message, Part } from '../../core/model.js';

/** Leaves out the images of earlier messages, oldest first, until `excess` bytes are gone. */
export function dropImages(messages: readonly Message[], excess: number): Message[] {
  const lighten = (part: Part): Part => {
    if (excess <= 0 || part.type !== 'attachment' || !part.url) return part;
    excess -= part.url.length;
    return { type: 'text', id: part.id, text: '[An image was left out here.]' };
  };
  const newest = messages.findLast(({ role }) => role === 'user');
  return messages.map((old) => (old === newest ? old : { ...old, parts: old.parts.map(lighten) }));
}
