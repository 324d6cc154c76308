import { codeOf, messageOf } from '../../../shared/errors.ts';
import type { Decoder } from '../../harnesses/decoder.ts';
import type { PartAccess } from '../../stores/access.ts';
import { cursorAt } from '../../stores/cursor.ts';
import { describeFailure, mayPass } from '../../stores/failures.ts';
import type { Position } from '../../stores/lines.ts';
import { readPart, START } from '../../stores/read-part.ts';
import { isFilePart, type Part, type Source } from '../../stores/source.ts';
import type { IndexWrite } from '../database.ts';
import type { Checkpoint } from '../source-rows.ts';
import type { SourceWriter, Written } from './source-writer.ts';

/** Input between commits. It bounds memory, and how long others wait for the lock. */
export const BATCH_BYTES = 8 * 1024 * 1024;

export type Reads = readonly (readonly [Part, Position])[];

export interface Decoded {
  readonly bytesRead: number;
  /** The last commit, which is left to the caller. Undefined: the source was overtaken, and is to be decoded again. */
  readonly finish: IndexWrite<Written | undefined>;
}

/** Feeds a source's records to its decoder, and commits as each batch fills. */
export class DecodingPass {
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

  async run(reads: Reads, source: Source): Promise<Decoded> {
    for (const [part, from] of reads) await this.read(part, from);
    for (const part of source.parts.filter(isFilePart)) {
      if (part.replayable && this.writer.partsToReadAgain.has(part.name)) await this.read(part, START);
    }
    try {
      this.decoder.settle?.(this.decoded.state, this.writer);
    } catch (error) {
      this.writer.notes.problem(`Could not be decoded: ${messageOf(error)}`, { part: source.parts[0]?.name ?? '' });
    }
    return { bytesRead: this.bytesRead, finish: this.writer.prepare(this.resumePoint, true) };
  }

  private get resumePoint(): DecodingPass['decoded'] {
    return this.decoder.resumable ? this.decoded : { reader: this.decoded.reader };
  }

  private commit(): void {
    this.isOurFault = true;
    this.writer.commit(this.resumePoint);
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
          this.commit();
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
