import type { Problem, RecordRef } from '../../../shared/records.ts';
import { isFilePart, type Source } from '../../stores/source.ts';
import type { PartProgress, SourceReport } from '../source-rows.ts';
import { addBytes, NO_BYTES, partBytes } from './part-bytes.ts';

const PROBLEMS_KEPT = 20;
const UNKNOWN_TYPES_KEPT = 100;
const TYPE_LENGTH = 80;

/** How far each part of a source has been read, and what was wrong or unknown in it. */
export class SourceNotes {
  readonly parts: Map<string, PartProgress>;
  unreadable = false;
  private readonly source: Source;

  constructor(source: Source, saved: Iterable<[string, PartProgress]>) {
    this.source = source;
    this.parts = new Map(saved);
  }

  of(part: string): PartProgress {
    let progress = this.parts.get(part);
    if (!progress) {
      progress = { bytes: { conversation: 0, copies: 0, instructions: 0 }, problems: [], problemCount: 0, unknown: [] };
      this.parts.set(part, progress);
    }
    return progress;
  }

  problem(message: string, at: Pick<RecordRef, 'part' | 'line' | 'row'>): void {
    const progress = this.of(at.part);
    if (++progress.problemCount > PROBLEMS_KEPT) return;
    const path = this.source.parts.find(({ name }) => name === at.part)?.path ?? at.part;
    progress.problems.push({ path, line: at.line, message: at.row ? `${at.row}: ${message}` : message });
  }

  unknown(type: string, part: string): void {
    const { unknown } = this.of(part);
    const name = unknown.length < UNKNOWN_TYPES_KEPT ? type.slice(0, TYPE_LENGTH) : '(others)';
    const entry = unknown.find(([known]) => known === type || known === name);
    if (entry) entry[1]++;
    else unknown.push([name, 1]);
  }

  /** `lacksEvents`: the source was read to its end, should have held a conversation and did not. */
  report(lacksEvents: boolean): SourceReport & { readonly problemCount: number } {
    const sizes = this.source.parts.map((part) => partBytes(part, this.of(part.name)));
    const bytes = sizes.map(({ content }) => content).reduce(addBytes, NO_BYTES);
    const diskBytes = sizes.map(({ onDisk }) => onDisk).reduce(addBytes, NO_BYTES);
    const problems: Problem[] = [];
    const unknown = new Map<string, number>();
    let problemCount = 0;
    for (const part of this.source.parts) {
      const progress = this.of(part.name);
      const passing = progress.passingProblem ? [progress.passingProblem] : [];
      const untold = progress.problemCount - progress.problems.length;
      problems.push(...progress.problems, ...passing);
      if (untold > 0) problems.push({ path: part.path, message: `${untold} more problems are not listed` });
      problemCount += progress.problemCount + passing.length;
      for (const [type, count] of progress.unknown) unknown.set(type, (unknown.get(type) ?? 0) + count);
    }
    const [main] = this.source.parts;
    const isEmpty = main !== undefined && isFilePart(main) && main.size === 0;
    // Events from a subagent's file must not hide that the session's own file has been emptied.
    const isOrphaned = isEmpty && bytes.conversation > 0;
    if ((lacksEvents || isOrphaned) && main && problemCount === 0) {
      problems.push({ path: main.path, message: isEmpty ? 'The file is empty' : 'No conversation was found in it' });
      problemCount++;
    }
    return {
      problems,
      problemCount,
      unknown: [...unknown],
      bytes,
      diskBytes,
      unreadable: this.unreadable || undefined,
    };
  }
}
