import type { ByteClass, RecordRef } from '../../../shared/records.ts';

export type ClassedBytes = Record<Exclude<ByteClass, 'bookkeeping'>, number>;
type Class = keyof ClassedBytes;

interface Claim {
  readonly ref: RecordRef;
  readonly kind: Class;
}

/** A record that serves in several ways counts once, as the first of these. */
const PRECEDENCE: readonly Class[] = ['conversation', 'instructions', 'copies'];

/** Sorts the bytes of one batch's records into classes. What no class claims is bookkeeping. */
export class ByteTally {
  /** By record, then by pointer; the whole record has the empty pointer. */
  private readonly claims = new Map<string, Map<string, Claim>>();

  claim(ref: RecordRef, kind: Class): void {
    const record = `${ref.row ?? ref.offset} ${ref.part}`;
    const pieces = this.claims.get(record) ?? new Map<string, Claim>();
    this.claims.set(record, pieces);
    const known = pieces.get(ref.pointer ?? '');
    if (!known || PRECEDENCE.indexOf(kind) < PRECEDENCE.indexOf(known.kind))
      pieces.set(ref.pointer ?? '', { ref, kind });
  }

  /** Adds the batch to the totals of each part, and starts a new one. */
  drainInto(totalsOf: (part: string) => ClassedBytes): void {
    for (const pieces of this.claims.values()) {
      for (const [pointer, { ref, kind }] of pieces) {
        const totals = totalsOf(ref.part);
        totals[kind] += ref.bytes;
        const holder = enclosing(pieces, pointer);
        if (holder) totals[holder.kind] -= ref.bytes;
      }
    }
    this.claims.clear();
  }
}

function enclosing(pieces: ReadonlyMap<string, Claim>, pointer: string): Claim | undefined {
  for (let path = pointer; path !== ''; ) {
    path = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    const claim = pieces.get(path);
    if (claim) return claim;
  }
  return undefined;
}
