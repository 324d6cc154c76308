import { BYTE_CLASSES, type ByteBreakdown } from '../../../shared/records.ts';
import { isFilePart, type Part } from '../../stores/source.ts';
import type { PartProgress } from '../source-rows.ts';

export const NO_BYTES: Readonly<ByteBreakdown> = { conversation: 0, copies: 0, instructions: 0, bookkeeping: 0 };

export function addBytes(a: ByteBreakdown, b: ByteBreakdown): ByteBreakdown {
  const sum = { ...a };
  for (const kind of BYTE_CLASSES) sum[kind] += b[kind];
  return sum;
}

export function totalBytes(bytes: ByteBreakdown): number {
  return BYTE_CLASSES.reduce((sum, kind) => sum + bytes[kind], 0);
}

/** Divides a size among the classes. What none of them claims is bookkeeping. */
function divide(size: number, claimed: PartProgress['bytes'], scale: number): ByteBreakdown {
  const bytes = { ...NO_BYTES, bookkeeping: size };
  for (const kind of ['conversation', 'instructions', 'copies'] as const) {
    bytes[kind] = Math.max(0, Math.min(bytes.bookkeeping, Math.round(claimed[kind] * scale)));
    bytes.bookkeeping -= bytes[kind];
  }
  return bytes;
}

/** No byte of a compressed file belongs to one record, so its size is divided in the proportions of its content. */
export function partBytes(part: Part, progress: PartProgress): { content: ByteBreakdown; onDisk: ByteBreakdown } {
  const size = isFilePart(part) && !part.compression ? part.size : (progress.cursor?.offset ?? 0);
  const content = divide(size, progress.bytes, 1);
  if (!isFilePart(part) || !part.compression) return { content, onDisk: content };
  return { content, onDisk: divide(part.size, content, size > 0 ? part.size / size : 0) };
}
