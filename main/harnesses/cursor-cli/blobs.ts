import { asObject, asString, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { SourceRecord } from '../../stores/source.ts';
import type { ImageDraft, Output } from '../decoder.ts';

export interface Blob {
  readonly value: JsonObject;
  readonly ref: RecordRef;
}

const SIGNATURES = { iVBOR: 'image/png', '/9j/': 'image/jpeg', R0lG: 'image/gif', UklG: 'image/webp' };

/** The decoded blobs of one chat, by id. */
export class Blobs {
  private readonly rows: ReadonlyMap<string, SourceRecord>;
  private readonly prefix: string;
  private readonly out: Output;
  private readonly owner: RecordRef | undefined;

  /** A missing blob is reported against `owner`. Without one, blobs are mere copies, and may have been cleared. */
  constructor(rows: ReadonlyMap<string, SourceRecord>, prefix: string, out: Output, owner?: RecordRef) {
    this.rows = rows;
    this.prefix = prefix;
    this.out = out;
    this.owner = owner;
  }

  get(id: unknown): Blob | undefined {
    const record = this.record(id);
    if (!record) return undefined;
    const value = asObject(record.value);
    if (typeof value.undecodable !== 'string') return { value, ref: record.ref };
    this.out.problem(value.undecodable, record.ref);
    return undefined;
  }

  text(id: unknown): { readonly text: string; readonly ref: RecordRef } | undefined {
    const record = this.record(id);
    return record && { text: asString(record.value) ?? '', ref: record.ref };
  }

  private record(id: unknown): SourceRecord | undefined {
    if (typeof id !== 'string' || id === '') return undefined;
    const record = this.rows.get(this.prefix + id);
    if (!record && this.owner) this.out.problem(`It leads to the blob ${id}, which is missing`, this.owner);
    return record;
  }
}

export function imageOf(base64: unknown, statedType: unknown, ref: RecordRef): ImageDraft[] {
  if (typeof base64 !== 'string') return [];
  const start = base64.slice(0, 64).replace(/^data:[^,]*,/, '');
  const mediaType = asString(statedType) ?? Object.entries(SIGNATURES).find(([mark]) => start.startsWith(mark))?.[1];
  return mediaType ? [{ mediaType, data: base64, in: ref }] : [];
}
