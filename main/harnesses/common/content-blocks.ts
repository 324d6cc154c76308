/** Message content in the shape of Anthropic's API, which many harnesses store: a string or a list of blocks. */
import { asObject, asObjects, asString, type JsonObject } from '../../../shared/json.ts';
import type { ImageDraft } from '../decoder.ts';

/** A bare string becomes one text block. */
export function blocksOf(content: unknown): JsonObject[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
}

export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return asObjects(content).flatMap((block) => (block.type === 'text' ? (asString(block.text) ?? []) : []));
}

export function textOf(content: unknown): string {
  return typeof content === 'string' ? content : textsOf(content).join('\n');
}

/** Inline images, whether a block nests them in `source` or, as MCP does, has `data` and `mimeType` itself. */
export function imagesOf(content: unknown): ImageDraft[] {
  return asObjects(content).flatMap((block) => {
    if (block.type !== 'image') return [];
    const source = asObject(block.source);
    const data = asString(source.data) ?? asString(block.data);
    const mediaType = asString(source.media_type) ?? asString(block.mimeType);
    return data && mediaType ? [{ mediaType, data }] : [];
  });
}
