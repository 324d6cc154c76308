import { defined } from '../../shared/json.ts';
import type { RecordRef } from '../../shared/records.ts';

type Absent = null | undefined;

/** Every field of a `RecordRef` but its part, as blocks and requests keep them in JSON. */
export type PackedPlace = readonly [
  bytes: number,
  line: number | Absent,
  offset: number | Absent,
  pointer?: string | Absent,
  row?: string | Absent,
];

export function packPlace({ bytes, line, offset, pointer, row }: RecordRef): PackedPlace {
  return pointer === undefined && row === undefined ? [bytes, line, offset] : [bytes, line, offset, pointer, row];
}

export function unpackPlace(part: string, [bytes, line, offset, pointer, row]: PackedPlace): RecordRef {
  const place = {
    line: line ?? undefined,
    offset: offset ?? undefined,
    row: row ?? undefined,
    pointer: pointer ?? undefined,
  };
  return { part, ...defined(place), bytes };
}
