import { createHash } from 'node:crypto';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { addTokens, NO_TOKENS, type Tokens } from '../../../shared/usage.ts';
import type { SampleSession } from '../sample.ts';

export type FullTokens = Tokens & { readonly cacheRead: number; readonly cacheWrite: number };

const FRESH_CONTEXT = 14_000;

/** Deterministic ids, times and token counts for the writer of one sample session. */
export class SampleKit {
  private readonly seed: string;
  private draws = 0;
  private context = FRESH_CONTEXT;
  private spent = NO_TOKENS;
  now: number;

  constructor(session: Pick<SampleSession, 'id' | 'startedAt'>) {
    this.seed = session.id;
    this.now = session.startedAt;
  }

  hex(length: number): string {
    return createHash('sha256')
      .update(`${this.seed}:${this.draws++}`)
      .digest('hex')
      .slice(0, length);
  }

  uuid(): string {
    return this.hex(30).replace(/(.{8})(.{4})(.{3})(.{3})(.{12})/, '$1-$2-4$3-a$4-$5');
  }

  /** Moves the clock on by about that long and returns the new time. */
  tick(milliseconds = 6000): number {
    this.now += Math.ceil(milliseconds / 2) + this.below(milliseconds);
    return this.now;
  }

  /** The tokens of the next request, in a context that grows. A format without cache writes passes false. */
  request(cacheWrites = true): FullTokens {
    const added = 1500 + this.below(7000);
    const tokens = {
      input: cacheWrites ? 4 + this.below(300) : added,
      output: 90 + this.below(900),
      cacheRead: this.context,
      cacheWrite: cacheWrites ? added : 0,
    };
    this.context += added + tokens.output;
    this.spent = addTokens(this.spent, tokens);
    return tokens;
  }

  compact(): { before: number; after: number } {
    const before = this.context;
    this.context = FRESH_CONTEXT + 2000;
    return { before, after: this.context };
  }

  /** The sum of every `request` so far. */
  get usage(): Tokens {
    return this.spent;
  }

  /** Writes a file that was last changed at the sample's present time. */
  writeFile(path: string, content: string | Uint8Array): void {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    utimesSync(path, this.now / 1000, this.now / 1000);
  }

  private below(limit: number): number {
    return Number.parseInt(this.hex(8), 16) % Math.max(1, limit);
  }
}

export function jsonLines(records: readonly unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
