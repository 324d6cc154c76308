import { familyOf } from '../../harnesses/harness.ts';
import type { PartAccess } from '../../stores/access.ts';
import { nextRead } from '../../stores/cursor.ts';
import type { Position } from '../../stores/lines.ts';
import { START } from '../../stores/read-part.ts';
import type { Part, Source } from '../../stores/source.ts';
import { writeTogether } from '../database.ts';
import { type Checkpoint, findSource, jobStamp, readCheckpoint } from '../source-rows.ts';
import { ByteTally } from './byte-tally.ts';
import { BATCH_BYTES, type Decoded, DecodingPass, type Reads } from './decoding-pass.ts';
import type { WriteScope } from './session-writer.ts';
import { SourceWriter } from './source-writer.ts';

export interface IndexScope extends Omit<WriteScope, 'tally'> {
  readonly access: PartAccess;
}

export type Reading = readonly [scope: IndexScope, planned: Source];

/** Brings the index up to date with one source, reading only what is new where it can. Returns the bytes read. */
export function indexSource(scope: IndexScope, planned: Source): Promise<number> {
  return indexEach([[scope, planned]]);
}

/** The same for several sources of one index. Small ones share a commit, which costs more than reading them does. */
export async function indexEach(readings: Iterable<Reading>): Promise<number> {
  const held: (Decoded & { readonly reading: Reading })[] = [];
  const overtaken: Reading[] = [];
  let bytes = 0;
  const commitHeld = (): void => {
    const finishes = held.map(({ finish }) => finish);
    const written = held[0] ? writeTogether(held[0].reading[0].db, finishes) : [];
    for (const [at, { reading, bytesRead }] of held.splice(0).entries()) {
      if (written[at]) bytes += bytesRead;
      else overtaken.push(reading);
    }
  };
  for (const reading of readings) {
    const decoded = await decode(...reading);
    if (decoded) held.push({ ...decoded, reading });
    if (held.reduce((sum, { bytesRead }) => sum + bytesRead, 0) >= BATCH_BYTES) commitHeld();
  }
  commitHeld();
  return overtaken.length > 0 ? bytes + (await indexEach(overtaken)) : bytes;
}

/** Undefined when the index is up to date with the source. */
async function decode(scope: IndexScope, planned: Source): Promise<Decoded | undefined> {
  const decoder = await scope.harness.decoder();
  for (;;) {
    const row = findSource(scope.db, familyOf(scope.harness), planned.key);
    // After the row, so that another process cannot have read further than these sizes.
    const source = scope.access.latest(planned);
    if (row?.stamp === jobStamp(scope.harness, source)) return undefined;
    const reader = JSON.stringify([scope.harness.id, scope.harness.decoderVersion, source.hints]);
    const saved = row && decoder.resumable ? readCheckpoint(scope.db, row.n) : undefined;
    const reads = saved?.reader === reader ? await readsAfter(saved, source, scope.access) : undefined;
    const writer = new SourceWriter({ ...scope, tally: new ByteTally() }, source, row, reads && saved);
    const state = reads ? saved?.state : decoder.start(source.hints ?? {});
    try {
      const pass = new DecodingPass(scope.access, decoder, { reader, state }, writer);
      return await pass.run(reads ?? source.parts.map((part) => [part, START]), source);
    } catch (error) {
      // What a rival wrote in the middle of a batch can trip it up before its commit finds that out.
      if (!writer.isOvertaken) throw error;
    }
  }
}

/** What is left to read after a checkpoint; undefined when the source must be decoded afresh. */
async function readsAfter(saved: Checkpoint, source: Source, access: PartAccess): Promise<Reads | undefined> {
  const progress = new Map(saved.parts);
  const names = new Set(source.parts.map(({ name }) => name));
  if (saved.parts.some(([name]) => !names.has(name))) return undefined;
  const reads: [Part, Position][] = [];
  for (const part of source.parts) {
    const next = await nextRead(part, access, progress.get(part.name)?.cursor);
    if (next === 'rewritten') return undefined;
    if (next !== 'unchanged') reads.push([part, next]);
  }
  return reads;
}
