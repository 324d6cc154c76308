/** Looks into files during discovery, which cannot wait for a promise. Call these under `scanner.remember`. */
import { constants, gunzipSync } from 'node:zlib';
import { fileBytes } from './access.ts';
import { withoutByteOrderMark } from './lines.ts';
import type { FilePart } from './source.ts';

/** The text that a plain or gzipped file's first stored bytes hold. */
export function peek(file: FilePart, storedBytes: number): string {
  const stored = Buffer.concat([...fileBytes(file.path, 0, storedBytes)]);
  const bytes = file.compression === 'gzip' ? gunzipSync(stored, { finishFlush: constants.Z_SYNC_FLUSH }) : stored;
  return withoutByteOrderMark(bytes.toString());
}
