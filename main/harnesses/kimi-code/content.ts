import { asObject, asObjects, asString } from '../../../shared/json.ts';
import type { ImageDraft } from '../decoder.ts';

const DATA_URL = /^data:(image\/[\w.+-]+);base64,/;
const BLOB_URL = /^blobref:(image\/[\w.+-]+);(\w+)$/;

/** A large image is moved out of the log, to the `blobs` folder beside it. */
export function imagesIn(content: unknown, logPart: string): ImageDraft[] {
  return asObjects(content).flatMap((part): ImageDraft[] => {
    const url = asString(asObject(part.imageUrl ?? part.image_url).url) ?? '';
    const inline = DATA_URL.exec(url)?.[1];
    if (inline) return [{ mediaType: inline, data: url }];
    const [, mediaType, hash] = BLOB_URL.exec(url) ?? [];
    return mediaType ? [{ mediaType, part: logPart.replace(/[^/]*$/, `blobs/${hash}`) }] : [];
  });
}
