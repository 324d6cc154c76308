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
  /** By part, then by the record's row or offset, then by pointer; the whole record has the empty pointer. */
  private readonly claims = new Map<string, Map<string | number | undefined, Map<string, Claim>>>();

  claim(ref: RecordRef, kind: Class): void {
    const pieces = mapAt(mapAt(this.claims, ref.part), ref.row ?? ref.offset);
    const known = pieces.get(ref.pointer ?? '');
    if (!known || PRECEDENCE.indexOf(kind) < PRECEDENCE.indexOf(known.kind))
      pieces.set(ref.pointer ?? '', { ref, kind });
  }

  /** Adds the batch to the totals of each part, and starts a new one. */
  drainInto(totalsOf: (part: string) => ClassedBytes): void {
    for (const [part, records] of this.claims) {
      const totals = totalsOf(part);
      for (const pieces of records.values()) {
        for (const { ref, kind } of pieces.values()) {
          totals[kind] += ref.bytes;
          const holder = enclosing(pieces, ref.pointer ?? '');
          if (holder) totals[holder.kind] -= ref.bytes;
        }
      }
    }
    this.claims.clear();
  }
}

function mapAt<Key, InnerKey, Value>(maps: Map<Key, Map<InnerKey, Value>>, key: Key): Map<InnerKey, Value> {
  let map = maps.get(key);
  if (!map) {
    map = new Map();
    maps.set(key, map);
  }
  return map;
}

function enclosing(pieces: ReadonlyMap<string, Claim>, pointer: string): Claim | undefined {
  for (let path = pointer; path !== ''; ) {
    path = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    const claim = pieces.get(path);
    if (claim) return claim;
  }
  return undefined;
}
