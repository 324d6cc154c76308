import type { ByteClass, RecordRef } from '../../../shared/records.ts';

export type ClassedBytes = Record<Exclude<ByteClass, 'bookkeeping'>, number>;
type Class = keyof ClassedBytes;

interface Claim {
  readonly offset: number;
  readonly row: string;
  /** Empty for the whole record. */
  readonly pointer: string;
  readonly bytes: number;
  readonly kind: Class;
}

/** The claims on one record, by pointer. */
type Pieces = Map<string, Claim>;

/** A record that serves in several ways counts once, as the first of these. */
const PRECEDENCE: readonly Class[] = ['conversation', 'instructions', 'copies'];

/** Sorts the bytes of one batch's records into classes. What no class claims is bookkeeping. */
export class ByteTally {
  /** By part. They come nearly in order, so sorting them once is quicker than keeping a map of records. */
  private readonly claims = new Map<string, Claim[]>();

  claim({ part, offset = -1, row = '', pointer = '', bytes }: RecordRef, kind: Class): void {
    const claim = { offset, row, pointer, bytes, kind };
    if (!this.claims.get(part)?.push(claim)) this.claims.set(part, [claim]);
  }

  /** Adds the batch to the totals of each part, and starts a new one. */
  drainInto(totalsOf: (part: string) => ClassedBytes): void {
    for (const [part, claims] of this.claims) {
      const totals = totalsOf(part);
      let first = 0;
      claims.sort(byRecord).forEach((claim, index) => {
        const next = claims[index + 1];
        if (next && byRecord(claim, next) === 0) return;
        if (first === index) totals[claim.kind] += claim.bytes;
        else addPieces(prevailing(claims.slice(first, index + 1)), totals);
        first = index + 1;
      });
    }
    this.claims.clear();
  }
}

function byRecord(a: Claim, b: Claim): number {
  if (a.row === b.row) return a.offset - b.offset;
  return a.row < b.row ? -1 : 1;
}

function prevailing(claims: readonly Claim[]): Pieces {
  const pieces: Pieces = new Map();
  for (const claim of claims) {
    const rival = pieces.get(claim.pointer);
    if (!rival || PRECEDENCE.indexOf(claim.kind) < PRECEDENCE.indexOf(rival.kind)) pieces.set(claim.pointer, claim);
  }
  return pieces;
}

function addPieces(pieces: Pieces, totals: ClassedBytes): void {
  for (const { pointer, bytes, kind } of pieces.values()) {
    totals[kind] += bytes;
    const holder = enclosing(pieces, pointer);
    if (holder) totals[holder.kind] -= bytes;
  }
}

function enclosing(pieces: Pieces, pointer: string): Claim | undefined {
  for (let path = pointer; path !== ''; ) {
    path = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    const claim = pieces.get(path);
    if (claim) return claim;
  }
  return undefined;
}
