import { codeOf, NotFoundError, UserError } from '../../../shared/errors.ts';
import { parseJson } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { findImage } from '../../index/images.ts';
import { readEvent } from '../../index/query/events.ts';
import { getSession, type IndexedSession } from '../../index/query/sessions.ts';
import { readJob } from '../../index/source-rows.ts';
import { collect, type PartAccess } from '../../stores/access.ts';
import { describeFailure } from '../../stores/failures.ts';
import { readRecord } from '../../stores/read-record.ts';
import { isFilePart, type Part } from '../../stores/source.ts';
import type { Context } from '../context.ts';
import { accessOf } from '../job-scope.ts';

export interface RawRecord {
  readonly path: string;
  readonly text: string;
  /** The length of the whole record, which is more than that of `text` when `limit` cut it. */
  readonly length: number;
}

async function withPart<Value>(
  context: Context,
  session: IndexedSession,
  ref: RecordRef,
  read: (part: Part, access: PartAccess) => Promise<Value>,
): Promise<Value> {
  const job = readJob(context.index, session.source);
  const part = job?.source.parts.find(({ name }) => name === ref.part);
  if (!job || !part) throw new NotFoundError(`The session has no file named ${ref.part}.`);
  try {
    return await read(part, accessOf(context, job));
  } catch (error) {
    throw codeOf(error) ? new UserError(`${part.path}: ${describeFailure(error)}`) : error;
  }
}

/** A record as the harness stored it, read again from its file. */
export function rawRecord(context: Context, input: { id: string; ref: RecordRef; limit?: number }): Promise<RawRecord> {
  return withPart(context, getSession(context.index, input.id), input.ref, async (part, access) => {
    const text = await readRecord(part, access, input.ref);
    return { path: part.path, text: text.slice(0, input.limit), length: text.length };
  });
}

export async function image(
  context: Context,
  input: { id: string; seq: number; index: number },
): Promise<{ mediaType: string; bytes: Uint8Array }> {
  const session = getSession(context.index, input.id);
  const found = readEvent(context.index, session, input.seq)?.images?.[input.index];
  if (!found) throw new NotFoundError('The event has no such image.');
  return withPart(context, session, found.record, async (part, access) => {
    const bytes = found.fingerprint
      ? findImage(parseJson(await readRecord(part, access, found.record)), found.fingerprint)
      : isFilePart(part) && (await collect(access.bytes(part, 0, part.size)));
    if (!bytes) throw new NotFoundError(`${part.path} no longer holds this image.`);
    return { mediaType: found.mediaType, bytes };
  });
}
