/**
 * The fields of a block: for each event its body as JSON and its text as it is, then all else as one JSON document.
 * Texts are most of a block, and escaping them for JSON would take as long as compressing them.
 */
import { codeOf, messageOf } from '../../shared/errors.ts';
import type { EventBody, ImageRef } from '../../shared/events.ts';
import type { RecordRole, TiedRecord } from '../../shared/records.ts';
import { damagedIndex } from './damage.ts';
import { FieldReader, type Need, packFields } from './packed-fields.ts';
import { type PackedPlace, packPlace, unpackPlace } from './packed-place.ts';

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

type Marks = Pick<StoredEvent, 'copied' | 'abandoned' | 'images'>;
type PackedRecord = readonly [part: number, role: number, ...place: PackedPlace];
/** Few events have marks, so those go by the event's place in the block. */
type Rest = readonly [parts: string[], records: PackedRecord[][], marks: Record<number, Marks>];

const ROLES: readonly RecordRole[] = ['original', 'detail', 'copy'];
const FIELDS_PER_BODY = 2;

/** UTF-8 cannot hold half of a surrogate pair, so a text with one stays in the JSON. */
function fieldsOf({ body, shortened }: StoredBody): [json: string, text: string] {
  const isPlain = body.text.isWellFormed();
  return [JSON.stringify({ body: isPlain ? { ...body, text: '' } : body, shortened }), isPlain ? body.text : ''];
}

export function packBlock(events: readonly StoredEvent[]): Buffer {
  const fields: string[] = [];
  const [parts, records, marks]: Rest = [[], [], {}];
  events.forEach((event, index) => {
    const { copied, abandoned, images } = event;
    fields.push(...fieldsOf(event));
    records.push(event.records.map((record) => packRecord(record, parts)));
    if (copied || abandoned || images) marks[index] = { copied, abandoned, images };
  });
  fields.push(JSON.stringify([parts, records, marks] satisfies Rest));
  return packFields(fields);
}

export function unpackBlock(packed: Buffer, need: Need = 'few'): Block {
  const fields = unlessDamaged(() => new FieldReader(packed, need));
  const bodyAt = (index: number): StoredBody => {
    const text = fields.at(index * FIELDS_PER_BODY + 1);
    const stored: { body: EventBody & { text: string }; shortened?: boolean } = JSON.parse(
      fields.at(index * FIELDS_PER_BODY),
    );
    stored.body.text ||= text;
    return stored;
  };
  const events = (): StoredEvent[] => {
    const [parts, records, marks]: Rest = JSON.parse(fields.at(fields.count - 1));
    return records.map((packedRecords, index) => {
      const { body, shortened } = bodyAt(index);
      const { copied, abandoned, images } = marks[index] ?? {};
      const places = packedRecords.map((record) => unpackRecord(record, parts));
      return { body, shortened, copied, abandoned, images, records: places };
    });
  };
  return { bodyAt: (index) => unlessDamaged(() => bodyAt(index)), events: () => unlessDamaged(events) };
}

function unlessDamaged<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    // Want of memory is no fault of the block, and a new index would meet it again.
    if (/alloc/i.test(`${codeOf(error)} ${messageOf(error)}`)) throw error;
    throw damagedIndex('a block of events cannot be read', error);
  }
}

/** For `large_events`, where a body is a block of its own. */
export function packBody(body: EventBody): Buffer {
  return packBlock([{ body, records: [] }]);
}

export function unpackBody(packed: Buffer): EventBody {
  return unpackBlock(packed, 'most').bodyAt(0).body;
}

function packRecord(record: TiedRecord, parts: string[]): PackedRecord {
  const known = parts.indexOf(record.part);
  return [known < 0 ? parts.push(record.part) - 1 : known, ROLES.indexOf(record.role), ...packPlace(record)];
}

function unpackRecord([part, role, ...place]: PackedRecord, parts: Rest[0]): TiedRecord {
  return { ...unpackPlace(parts[part] ?? '', place), role: ROLES[role] ?? 'original' };
}
