import { codeOf, messageOf } from '../../../shared/errors.ts';
import type { Decoder } from '../../harnesses/decoder.ts';
import { familyOf } from '../../harnesses/harness.ts';
import type { PartAccess } from '../../stores/access.ts';
import { cursorAt, nextRead } from '../../stores/cursor.ts';
import { describeFailure, mayPass } from '../../stores/failures.ts';
import type { Position } from '../../stores/lines.ts';
import { readPart, START } from '../../stores/read-part.ts';
import { isFilePart, type Part, type Source } from '../../stores/source.ts';
import { type Checkpoint, findSource, jobStamp, readCheckpoint } from '../source-rows.ts';
import { ByteTally } from './byte-tally.ts';
import type { WriteScope } from './session-writer.ts';
import { Overtaken, SourceWriter } from './source-writer.ts';

/** Input between commits. It bounds memory, and how long others wait for the lock. */
const BATCH_BYTES = 8 * 1024 * 1024;

export interface IndexScope extends Omit<WriteScope, 'tally'> {
  readonly access: PartAccess;
}

type Reads = readonly (readonly [Part, Position])[];

/** Brings the index up to date with one source, reading only what is new where it can. Returns the bytes read. */
export async function indexSource(scope: IndexScope, planned: Source): Promise<number> {
  const decoder = await scope.harness.decoder();
  for (;;) {
    const row = findSource(scope.db, familyOf(scope.harness), planned.key);
    // After the row, so that another process cannot have read further than these sizes.
    const source = scope.access.latest(planned);
    if (row?.stamp === jobStamp(scope.harness, source)) return 0;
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
      if (!(error instanceof Overtaken || writer.isOvertaken)) throw error;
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

class DecodingPass {
  private readonly access: PartAccess;
  private readonly decoder: Decoder;
  private readonly decoded: Pick<Checkpoint, 'reader' | 'state'>;
  private readonly writer: SourceWriter;
  private bytesRead = 0;
  private bytesCommitted = 0;
  /** A failure of the index must not pass for a fault in the harness's file. */
  private isOurFault = false;

  constructor(access: PartAccess, decoder: Decoder, decoded: DecodingPass['decoded'], writer: SourceWriter) {
    this.access = access;
    this.decoder = decoder;
    this.decoded = decoded;
    this.writer = writer;
  }

  async run(reads: Reads, source: Source): Promise<number> {
    for (const [part, from] of reads) await this.read(part, from);
    for (const part of source.parts.filter(isFilePart)) {
      if (part.replayable && this.writer.partsToReadAgain.has(part.name)) await this.read(part, START);
    }
    try {
      this.decoder.settle?.(this.decoded.state, this.writer);
    } catch (error) {
      this.writer.notes.problem(`Could not be decoded: ${messageOf(error)}`, { part: source.parts[0]?.name ?? '' });
    }
    this.commit(true);
    return this.bytesRead;
  }

  private commit(complete: boolean): void {
    this.isOurFault = true;
    this.writer.commit(this.decoder.resumable ? this.decoded : { reader: this.decoded.reader }, complete);
    this.isOurFault = false;
    this.bytesCommitted = this.bytesRead;
  }

  private async read(part: Part, from: Position): Promise<void> {
    const { notes } = this.writer;
    if (isFilePart(part) && (part.replayable || part.format === 'opaque')) notes.parts.delete(part.name);
    const progress = notes.of(part.name);
    progress.passingProblem = undefined;
    let position = from;
    try {
      await readPart(part, this.access, from, {
        record: (record) => {
          this.bytesRead += record.ref.bytes;
          try {
            this.decoder.record(this.decoded.state, record, this.writer);
          } catch (error) {
            // Decoders touch no database but ours.
            this.isOurFault = codeOf(error)?.startsWith('SQLITE_') === true;
            if (this.isOurFault) throw error;
            notes.problem(`Could not be decoded: ${messageOf(error)}`, record.ref);
          }
        },
        problem: (message, line) => notes.problem(message, { part: part.name, line }),
        unfinished: (line) => {
          progress.passingProblem = { path: part.path, line, message: 'The last line is only half written' };
        },
        reached: async (reached) => {
          position = reached;
          if (!this.decoder.resumable || this.bytesRead - this.bytesCommitted < BATCH_BYTES) return;
          progress.cursor = await cursorAt(part, this.access, position, false);
          this.commit(false);
        },
      });
      progress.cursor = await cursorAt(part, this.access, position, true);
    } catch (error) {
      if (this.isOurFault) throw error;
      // A cursor without proof: the next change decodes the source afresh.
      progress.cursor = { offset: position.offset, line: position.line };
      progress.passingProblem = { path: part.path, message: describeFailure(error) };
      if (mayPass(error)) notes.unreadable = true;
    }
  }
}
