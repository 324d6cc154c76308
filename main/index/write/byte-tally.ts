import type { ByteClass, RecordRef } from '../../../shared/records.ts';

export type ClassedBytes = Record<Exclude<ByteClass, 'bookkeeping'>, number>;
type Class = keyof ClassedBytes;

interface Claim {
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
  /** By part, then by the record's row or offset. Nearly every record is claimed once, and needs no map of its own. */
  private readonly claims = new Map<string, Map<string | number | undefined, Claim | Pieces>>();

  claim(ref: RecordRef, kind: Class): void {
    let records = this.claims.get(ref.part);
    if (!records) {
      records = new Map();
      this.claims.set(ref.part, records);
    }
    const place = ref.row ?? ref.offset;
    const claim = { pointer: ref.pointer ?? '', bytes: ref.bytes, kind };
    const known = records.get(place);
    records.set(place, known ? withClaim(known, claim) : claim);
  }

  /** Adds the batch to the totals of each part, and starts a new one. */
  drainInto(totalsOf: (part: string) => ClassedBytes): void {
    for (const [part, records] of this.claims) {
      const totals = totalsOf(part);
      for (const claimed of records.values()) {
        if (claimed instanceof Map) addPieces(claimed, totals);
        else totals[claimed.kind] += claimed.bytes;
      }
    }
    this.claims.clear();
  }
}

function withClaim(known: Claim | Pieces, claim: Claim): Pieces {
  const pieces = known instanceof Map ? known : new Map<string, Claim>().set(known.pointer, known);
  const rival = pieces.get(claim.pointer);
  const prevails = !rival || PRECEDENCE.indexOf(claim.kind) < PRECEDENCE.indexOf(rival.kind);
  return prevails ? pieces.set(claim.pointer, claim) : pieces;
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
