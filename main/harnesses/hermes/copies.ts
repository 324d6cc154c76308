/** Compactions, forks and rewinds insert messages again under new ids. This finds the first statement of each. */
import type { Print } from './messages.ts';

export interface Lineage {
  /** For each message, the index of its first statement: its own where it is no copy. */
  readonly origins: readonly number[];
  /** For each summary, the indexes of the copies around it, which are what it kept. */
  readonly kept: ReadonlyMap<number, readonly number[]>;
}

/** The first `inherited` prints are the parent's. `forkedAt` is set where the session begins with a copy of them. */
export function traceCopies(prints: readonly Print[], inherited: number, forkedAt: number | undefined): Lineage {
  const tracer = new Tracer(prints);
  if (forkedAt !== undefined) tracer.alignFork(inherited, forkedAt);
  return { origins: tracer.origins, kept: tracer.alignSummaries() };
}

class Tracer {
  readonly origins: number[] = [];
  private readonly prints: readonly Print[];
  private readonly living = new Set<number>();

  /** A copy that kept its uid, or its time together with its words, needs no aligning. */
  constructor(prints: readonly Print[]) {
    this.prints = prints;
    const firstWith = new Map<string, number>();
    for (const [index, { uid, seconds, likeness, undone }] of prints.entries()) {
      const marks = [uid && `${likeness.split(' ')[0]} ${uid}`, seconds && `${seconds} ${likeness}`];
      const known = marks.filter((mark) => typeof mark === 'string');
      const origin = known.map((mark) => firstWith.get(mark)).find((found) => found !== undefined) ?? index;
      for (const mark of known) firstWith.set(mark, origin);
      this.origins.push(origin);
      if (!undone) this.living.add(origin);
    }
  }

  alignFork(inherited: number, forkedAt: number): void {
    const earlier = this.range(0, inherited).filter((index) => (this.prints[index]?.seconds ?? 0) <= forkedAt);
    let best: number[] = [];
    for (const start of earlier.keys()) {
      const length = this.matchLength(earlier, start, inherited);
      if (length > best.length) best = earlier.slice(start, start + length);
    }
    this.tie(best, inherited);
  }

  alignSummaries(): Map<number, number[]> {
    const kept = new Map<number, number[]>();
    let contextStart = 0;
    let settled = 0;
    for (const [summary, { likeness }] of this.prints.entries()) {
      if (!likeness.startsWith('summary ') || this.isCopy(summary)) continue;
      const head = this.headOf(summary, contextStart, settled);
      const context = this.range(contextStart, summary - head.length);
      this.tie(this.tailIn(context, summary + 1), summary + 1);
      const tail = this.copiesFrom(summary + 1, 1, this.prints.length);
      kept.set(summary, [...head, ...tail]);
      contextStart = summary - head.length;
      settled = summary + 1 + tail.length;
    }
    return kept;
  }

  /** The copies just before a summary, which repeat the opening of the context. */
  private headOf(summary: number, contextStart: number, settled: number): number[] {
    const context = this.range(contextStart, summary);
    for (let start = Math.max(settled, contextStart + 1); start < summary; start++) {
      const length = summary - start;
      const liesBefore = (context[length - 1] ?? summary) < start;
      if (!liesBefore || this.matchLength(context, 0, start) < length) continue;
      this.tie(context.slice(0, length), start);
      break;
    }
    return this.copiesFrom(summary - 1, -1, settled - 1).reverse();
  }

  /** The part of the context that the messages from `from` repeat: its very end, or else a run with a call id in it. */
  private tailIn(context: readonly number[], from: number): number[] {
    let best: number[] = [];
    for (const start of context.keys()) {
      const run = context.slice(start, start + this.matchLength(context, start, from));
      const hasCall = run.some((index) => this.prints[index]?.likeness.includes('#'));
      if (run.length > best.length && (start + run.length === context.length || hasCall)) best = run;
    }
    return best;
  }

  /** Copies in a row whose originals keep their order: where that breaks, the next compaction's copies begin. */
  private copiesFrom(start: number, step: 1 | -1, end: number): number[] {
    const run: number[] = [];
    for (let index = start; index !== end && this.isCopy(index); index += step) {
      if (run.length > 0 && (this.originOf(index) - this.originOf(index - step)) * step <= 0) break;
      run.push(index);
    }
    return run;
  }

  private matchLength(context: readonly number[], start: number, from: number): number {
    let length = 0;
    for (; from + length < this.prints.length; length++) {
      if (this.prints[context[start + length] ?? -1]?.likeness !== this.prints[from + length]?.likeness) break;
    }
    return length;
  }

  private tie(originals: readonly number[], from: number): void {
    for (const [offset, original] of originals.entries()) {
      const copy = from + offset;
      if (this.isCopy(copy)) continue;
      const origin = this.originOf(original);
      for (let index = copy; index >= 0; index = this.origins.indexOf(copy, index)) this.origins[index] = origin;
    }
  }

  /** Without the messages that were undone. */
  private range(start: number, end: number): number[] {
    const indexes = Array.from({ length: Math.max(0, end - start) }, (_, offset) => start + offset);
    return indexes.filter((index) => this.living.has(this.originOf(index)));
  }

  private originOf(index: number): number {
    return this.origins[index] ?? index;
  }

  private isCopy(index: number): boolean {
    return this.originOf(index) !== index;
  }
}
