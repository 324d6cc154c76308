import { NotFoundError } from '../../shared/errors.ts';
import { isObject, parseJson } from '../../shared/json.ts';
import type { RecordRef } from '../../shared/records.ts';
import { collect, type PartAccess } from './access.ts';
import { withoutByteOrderMark } from './lines.ts';
import { contentOf } from './read-part.ts';
import { type FilePart, isFilePart, type Part } from './source.ts';

/** One record again, as text: its very bytes where it is a line or a file, and JSON otherwise. */
export async function readRecord(part: Part, access: PartAccess, ref: RecordRef): Promise<string> {
  const text = isFilePart(part) ? await readFromFile(part, access, ref) : await readFromRecords(part, access, ref);
  const piece = ref.pointer && text !== undefined ? JSON.stringify(follow(parseJson(text), ref.pointer)) : text;
  if (!piece) throw new NotFoundError(`${part.path} no longer holds this record.`);
  return piece;
}

async function readFromFile(part: FilePart, access: PartAccess, ref: RecordRef): Promise<string> {
  const content = contentOf(part, access, ref.offset ?? 0, () => {});
  const bytes = await collect(ref.line === undefined ? content : wholeLines(content, ref.pointer ? 1 : ref.bytes));
  return withoutByteOrderMark(bytes.toString()).replace(/\r$/, '');
}

/** Up to the end of the line in which `bytes` run out. In a text log, one record can span several lines. */
async function* wholeLines(chunks: AsyncIterable<Buffer>, bytes: number): AsyncGenerator<Buffer> {
  let left = bytes;
  for await (const chunk of chunks) {
    const end = chunk.indexOf('\n', Math.max(0, left - 1));
    left -= chunk.length;
    yield end < 0 ? chunk : chunk.subarray(0, end);
    if (end >= 0) return;
  }
}

async function readFromRecords(
  part: Exclude<Part, FilePart>,
  access: PartAccess,
  ref: RecordRef,
): Promise<string | undefined> {
  for await (const record of access.records(part)) {
    if (record.ref.row === ref.row && record.ref.line === ref.line) return JSON.stringify(record.value);
  }
  return undefined;
}

/** Follows a JSON pointer, also into JSON that is kept inside a string. */
function follow(root: unknown, pointer: string): unknown {
  return pointer
    .split('/')
    .slice(1)
    .reduce((value: unknown, step) => {
      const holder = typeof value === 'string' ? parseJson(value) : value;
      if (Array.isArray(holder)) return holder[Number(step)];
      return isObject(holder) ? holder[step.replaceAll('~1', '/').replaceAll('~0', '~')] : undefined;
    }, root);
}
