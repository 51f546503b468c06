import type { Attachment } from '../../core/model.js';

/** Models see no more than this, and it keeps a photo to a few hundred kilobytes. */
const LONGEST_SIDE = 1568;
const LIGHT_BYTES = 1_000_000;

export type FileProblem = 'fileEmpty' | 'fileUnreadable' | 'fileUnsupported' | 'fileEncoding';

export const isImage = ({ type }: File): boolean => type.startsWith('image/') && type !== 'image/svg+xml';

/** `readAsText` follows a byte order mark, so the UTF-16 that Windows writes comes out right. */
const read = (blob: Blob, how: 'readAsText' | 'readAsDataURL'): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader[how](blob);
  });

/** A log can hold a replacement character of its own. */
async function isUtf8(file: File): Promise<boolean> {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
    return true;
  } catch {
    return false;
  }
}

/** A JPEG is always redrawn: that turns it upright for models that ignore EXIF, and drops where it was taken. */
async function fitImage(file: File): Promise<Blob> {
  const bitmap = await createImageBitmap(file);
  try {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
    const fitsAsItIs = scale === 1 && file.size <= LIGHT_BYTES && /png|gif|webp/.test(file.type);
    if (fitsAsItIs) return file;
    const canvas = new OffscreenCanvas(Math.round(bitmap.width * scale) || 1, Math.round(bitmap.height * scale) || 1);
    const context = canvas.getContext('2d')!;
    // JPEG has no transparency, and would put black behind a screenshot's dark text.
    context.fillStyle = '#fff';
    context.fillRect(0, 0, canvas.width, canvas.height);
    // eslint-disable-next-line browsers/api -- a browser without it only scales less smoothly
    context.imageSmoothingQuality = 'high';
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
  } finally {
    bitmap.close();
  }
}

/** An image, scaled down if it is large, or a file's text. */
export async function readFile(file: File): Promise<Attachment | FileProblem> {
  const { name } = file;
  if (!file.size) return 'fileEmpty';
  try {
    if (isImage(file)) {
      const image = await fitImage(file);
      return { type: 'attachment', name, mediaType: image.type, url: await read(image, 'readAsDataURL') };
    }
    const text = await read(file, 'readAsText');
    if (!text) return 'fileEmpty';
    if (text.includes('\0') || /^(audio|application\/pdf)/.test(file.type)) return 'fileUnsupported';
    // The bytes do not say which older encoding they are in, and a guess would garble them silently.
    if (text.includes('\ufffd') && !(await isUtf8(file))) return 'fileEncoding';
    return { type: 'attachment', name, mediaType: 'text/plain', text: text.replace(/\r\n?/g, '\n') };
  } catch {
    return 'fileUnreadable';
  }
}
