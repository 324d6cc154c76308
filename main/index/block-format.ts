/**
 * The fields of a block: for each event its body as JSON and its text as it is, then all else as one JSON document.
 * Texts are most of a block, and escaping them for JSON would take as long as compressing them.
 */
import type { EventBody, ImageRef } from '../../shared/events.ts';
import type { RecordRole, TiedRecord } from '../../shared/records.ts';
import { FieldReader, packFields } from './packed-fields.ts';
import { type PackedPlace, unpackPlace } from './packed-place.ts';

/** What an event's row does not hold. */
export interface StoredEvent {
  /** Cut down when `shortened`; the whole body is then in `large_events`. */
  body: EventBody;
  shortened?: boolean;
  copied?: boolean;
  abandoned?: boolean;
  images?: ImageRef[];
  readonly records: TiedRecord[];
}

export type StoredBody = Pick<StoredEvent, 'body' | 'shortened'>;

export interface Block {
  bodyAt(index: number): StoredBody;
  events(): StoredEvent[];
}

type PackedRecord = readonly [part: number, role: RecordRole, ...place: PackedPlace];
type PackedRest = Omit<StoredEvent, keyof StoredBody | 'records'> & { readonly records: readonly PackedRecord[] };
type Rest = readonly [parts: readonly string[], events: readonly PackedRest[]];

const FIELDS_PER_BODY = 2;

/** UTF-8 cannot hold half of a surrogate pair, so a text with one stays in the JSON. */
function fieldsOf({ body, shortened }: StoredBody): [json: string, text: string] {
  const isPlain = body.text.isWellFormed();
  return [JSON.stringify({ body: isPlain ? { ...body, text: '' } : body, shortened }), isPlain ? body.text : ''];
}

export function packBlock(events: readonly StoredEvent[]): Buffer {
  const fields: string[] = [];
  const parts: string[] = [];
  const rest = events.map((event): PackedRest => {
    const { copied, abandoned, images, records } = event;
    fields.push(...fieldsOf(event));
    return { copied, abandoned, images, records: records.map((record) => packRecord(record, parts)) };
  });
  fields.push(JSON.stringify([parts, rest] satisfies Rest));
  return packFields(fields);
}

export function unpackBlock(packed: Buffer): Block {
  const fields = new FieldReader(packed);
  const bodyAt = (index: number): StoredBody => {
    const text = fields.at(index * FIELDS_PER_BODY + 1);
    const stored: { body: EventBody & { text: string }; shortened?: boolean } = JSON.parse(
      fields.at(index * FIELDS_PER_BODY),
    );
    stored.body.text ||= text;
    return stored;
  };
  const events = (): StoredEvent[] => {
    const [parts, rest]: Rest = JSON.parse(fields.at(fields.count - 1));
    return rest.map(({ copied, abandoned, images, records }, index) => {
      const { body, shortened } = bodyAt(index);
      const places = records.map((record) => unpackRecord(record, parts));
      return { body, shortened, copied, abandoned, images, records: places };
    });
  };
  return { bodyAt, events };
}

/** For `large_events`, where a body is a block of its own. */
export function packBody(body: EventBody): Buffer {
  return packBlock([{ body, records: [] }]);
}

export function unpackBody(packed: Buffer): EventBody {
  return unpackBlock(packed).bodyAt(0).body;
}

function packRecord({ part, role, bytes, line, offset, pointer, row }: TiedRecord, parts: string[]): PackedRecord {
  const known = parts.indexOf(part);
  return [known < 0 ? parts.push(part) - 1 : known, role, bytes, line, offset, pointer, row];
}

function unpackRecord([part, role, ...place]: PackedRecord, parts: Rest[0]): TiedRecord {
  return { ...unpackPlace(parts[part] ?? '', place), role };
}
