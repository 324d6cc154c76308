/** Content in the shape of Google's API, which Qwen Code stores too: a string, a part or a list of either. */
import { asObject, asString, type JsonObject } from '../../../shared/json.ts';
import type { ImageDraft } from '../decoder.ts';

/** What the harness has the model answer to a summary. */
export const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';

export function partsOf(content: unknown): JsonObject[] {
  const list: readonly unknown[] = Array.isArray(content) ? content : [content];
  return list.map((part) => (typeof part === 'string' ? { text: part } : asObject(part)));
}

/** Without the model's thoughts. */
export function textsOf(content: unknown): string[] {
  return partsOf(content).flatMap((part) => (part.thought ? [] : asString(part.text) || []));
}

export function textOf(content: unknown): string {
  return textsOf(content).join('\n');
}

export function imagesOf(content: unknown): ImageDraft[] {
  const nested = partsOf(content).flatMap((part) => [part, ...partsOf(asObject(part.functionResponse).parts)]);
  return nested.flatMap(({ inlineData }) => {
    const [mediaType, data] = [asString(asObject(inlineData).mimeType), asString(asObject(inlineData).data)];
    return data && mediaType?.startsWith('image/') ? [{ mediaType, data }] : [];
  });
}

/** A hook's output is stored with its angle brackets escaped, and nothing else. */
export function hookText(stored: string): string {
  return stored.replaceAll('&lt;', '<').replaceAll('&gt;', '>');
}
