import { createHash } from 'node:crypto';
import { parseJson } from '../../shared/json.ts';

const SAMPLE = 2048;

/** Hashes only the ends: an image can be tens of megabytes. */
export function fingerprintOf(data: string): string {
  const hash = createHash('sha1').update(data.slice(0, SAMPLE)).update(data.slice(-SAMPLE));
  return `${data.length}:${hash.digest('base64url').slice(0, 12)}`;
}

/** The bytes of the image with this fingerprint, wherever in a record it lies. */
export function findImage(value: unknown, fingerprint: string): Buffer | undefined {
  const length = Number.parseInt(fingerprint, 10);
  if (typeof value === 'string') {
    if (value.length === length && fingerprintOf(value) === fingerprint) {
      return Buffer.from(value.replace(/^data:[^,]*,/, ''), 'base64');
    }
    return value.length > length ? findImage(parseJson(value), fingerprint) : undefined;
  }
  if (typeof value !== 'object' || value === null) return undefined;
  for (const item of Object.values(value)) {
    const found = findImage(item, fingerprint);
    if (found) return found;
  }
  return undefined;
}
