import { hash } from 'node:crypto';
import { collect, type PartAccess } from './access.ts';
import type { Position } from './lines.ts';
import { START } from './read-part.ts';
import { type FilePart, isFilePart, type Part, type Source } from './source.ts';

/** How far a part has been read, with what it takes to see that those bytes are still the same. */
export interface Cursor extends Position {
  /** The part's stamp, once it has been read to its end. */
  readonly stamp?: string;
  /** Only for a part that can grow: a digest of what lies before the position. */
  readonly proof?: string;
  readonly size?: number;
}

const PROOF_BYTES = 4096;

function digest(content: string | Buffer): string {
  return hash('sha1', content, 'base64url');
}

export function partStamp(part: Part): string {
  if (isFilePart(part)) return `${part.size}:${part.modifiedAt}`;
  return part.format === 'rows' ? part.stamp : digest(part.picks.join());
}

/** Changes when anything in the source does. */
export function sourceStamp(source: Source): string {
  const parts = source.parts.map((part) => `${part.name}\0${partStamp(part)}\0`);
  return digest(JSON.stringify([source.rank, source.hints]) + parts.join(''));
}

function canGrow(part: FilePart): boolean {
  return (part.format === 'jsonl' || part.format === 'lines') && !part.compression && !part.rewritten;
}

async function proofOf(part: Part, access: PartAccess, { offset, line }: Position): Promise<string | undefined> {
  if (part.format === 'excerpt') return digest(part.picks.slice(0, line).join());
  if (!isFilePart(part) || !canGrow(part)) return undefined;
  const head = await collect(access.bytes(part, 0, Math.min(offset, PROOF_BYTES)));
  const tail = await collect(access.bytes(part, Math.max(0, offset - PROOF_BYTES), offset));
  return digest(Buffer.concat([Buffer.from(String(part.inode)), head, tail]));
}

export async function cursorAt(part: Part, access: PartAccess, position: Position, atEnd: boolean): Promise<Cursor> {
  const proof = await proofOf(part, access, position);
  const whole = atEnd && { stamp: partStamp(part), ...(isFilePart(part) && { size: part.size }) };
  return { offset: position.offset, line: position.line, proof, ...whole };
}

/** Where to go on reading a part; `rewritten` when what was read before can no longer be trusted. */
export async function nextRead(
  part: Part,
  access: PartAccess,
  cursor: Cursor | undefined,
): Promise<Position | 'unchanged' | 'rewritten'> {
  if (cursor?.stamp === partStamp(part)) return 'unchanged';
  if (!cursor) return START;
  if (isFilePart(part)) {
    if (part.format === 'opaque' || part.replayable) return START;
    // Changed, but no longer than before: that is an edit in place, which the proof could miss.
    if (cursor.size !== undefined && part.size <= cursor.size) return 'rewritten';
  }
  const proof = await proofOf(part, access, cursor).catch(() => undefined);
  return proof !== undefined && proof === cursor.proof ? cursor : 'rewritten';
}
