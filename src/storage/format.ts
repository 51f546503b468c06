import type { Message, Part } from '../core/model.js';
import type { Run } from '../core/run.js';
import type { SavedConversation, SavedMessage } from '../core/store.js';

/** Raise it when a message changes shape, and keep reading the earlier ones: `test/storage/samples` has each. */
export const FORMAT_VERSION = 2;

const isText = (value: unknown): boolean => typeof value === 'string';

function isPart(part: Part): boolean {
  if (!isText(part?.id) || !isText(part.type)) return false;
  if (part.type === 'text' || part.type === 'reasoning') return isText(part.text);
  return part.type !== 'tool' || (isText(part.name) && isText(part.argsText) && isList(part.parts ?? [], isPart));
}

const isList = <T>(list: readonly T[], isItem: (item: T) => boolean): boolean =>
  Array.isArray(list) && list.every(isItem);

const isMessage = (message: Message): boolean =>
  isText(message?.id) && isText(message.role) && isList(message.parts, isPart);

const isRun = (run: Run): boolean =>
  isText(run?.status) &&
  isList(run.requests, (request) => isText(request?.id)) &&
  (!run.checkpoint || isMessage(run.checkpoint));

const isSaved = (saved: SavedMessage): boolean =>
  saved?.version >= 1 &&
  isText(saved.position) &&
  /^\d+$/.test(saved.position) &&
  isMessage(saved.message) &&
  (!('run' in saved.message) || !saved.message.run || isRun(saved.message.run as Run));

const areFiles = (files: readonly { name: string }[]): boolean => isList(files, (file) => isText(file?.name));

/** Returns what a store gave, or throws if this release cannot read it. */
export function checked(saved: SavedConversation | undefined): SavedConversation {
  if (!saved) return { fields: {}, messages: [] };
  const { fields, messages } = saved;
  if (Array.isArray(messages) && messages.some((one) => one?.version > FORMAT_VERSION)) {
    throw new Error('The conversation was saved by a later version of wf-chat.');
  }
  const isReadable =
    fields &&
    isList(messages, isSaved) &&
    [fields.title, fields.draftText, fields.sessionId].every((value) => isText(value ?? '')) &&
    areFiles(fields.draftAttachments ?? []) &&
    isList(fields.queue ?? [], (item) => isText(item?.text) && areFiles(item.attachments));
  if (!isReadable) throw new Error('The saved conversation is damaged.');
  return saved;
}
