import { availableParallelism } from 'node:os';
import { familyOf, type Harness } from '../harnesses/harness.ts';
import type { PartAccess } from '../stores/access.ts';
import { type Cursor, cursorAt, nextRead, sourceStamp } from '../stores/cursor.ts';
import { isFilePart, type Part, type Source } from '../stores/source.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { sha256 } from './access.ts';
import { chunksOf } from './chunker.ts';
import { compress } from './compress.ts';
import { archiveBytes } from './database.ts';
import { currentVersion, dropVersion, retireVersion, type Version } from './versions.ts';

const BATCH_BYTES = 8 * 1024 * 1024;
/** Chunks are compressed on other threads while the next are cut. */
const PACKED_AT_ONCE = availableParallelism();

export class OverCap extends Error {}

interface Piece {
  readonly part: string;
  readonly start: number;
  readonly bytes: Buffer;
}

interface PackedPiece extends Piece {
  readonly hash: Buffer;
  /** Absent when the archive has the chunk already. */
  readonly zstd: Buffer | undefined;
}

export interface DraftPlan {
  readonly harness: Harness;
  readonly source: Source;
  readonly access: PartAccess;
  /** The current version, which the draft shares its unchanged pieces with. */
  readonly base: Version | undefined;
  readonly capBytes: number;
}

/**
 * A new version of a source. Nothing reads it until `publish`, which swaps it for the current one in one transaction,
 * so a kill at any moment leaves the last whole version in place.
 */
export class Draft {
  /** Some part changed other than by growing, so the base may hold what this does not. */
  isRewrite = false;
  private readonly db: Database;
  private readonly plan: DraftPlan;
  private readonly cursors = new Map<string, Cursor>();
  private readonly shared: [part: string, before: number][] = [];
  private pieces: Promise<PackedPiece>[] = [];
  private heldBytes = 0;
  private n: number | undefined;

  constructor(db: Database, plan: DraftPlan) {
    this.db = db;
    this.plan = plan;
  }

  /** Copies what is new, and returns the draft's version number. */
  async copy(): Promise<number> {
    const { source, base } = this.plan;
    const names = new Set(source.parts.map(({ name }) => name));
    this.isRewrite = base?.source.parts.some(({ name }) => !names.has(name)) ?? false;
    for (const part of source.parts) await this.copyPart(part);
    return this.flush();
  }

  /** False when another process published first. `lostSessions` are those of the base that this version has less of. */
  publish(lostSessions: readonly string[]): boolean {
    const { harness, source, base } = this.plan;
    const swap = (): boolean => {
      if (currentVersion(this.db, familyOf(harness), source.key)?.n !== base?.n) return false;
      if (!sql(this.db, 'SELECT 1 FROM versions WHERE n = ?').get(this.n)) return false;
      if (base) retireVersion(this.db, base.n, lostSessions);
      const cursors = JSON.stringify([...this.cursors]);
      sql(this.db, `UPDATE versions SET state = 'current', cursors = ? WHERE n = ?`).run(cursors, this.n);
      return true;
    };
    const isPublished = this.db.transaction(swap).immediate();
    if (isPublished) this.n = undefined;
    return isPublished;
  }

  /** Does nothing once it is published. */
  discard(): void {
    if (this.n !== undefined) dropVersion(this.db, this.n);
  }

  private async copyPart(part: Part): Promise<void> {
    const { access, base } = this.plan;
    const cursor = base?.cursors.get(part.name);
    const next = await nextRead(part, access, cursor);
    if (next === 'unchanged' && cursor) {
      this.shared.push([part.name, Number.MAX_SAFE_INTEGER]);
      this.cursors.set(part.name, cursor);
      return;
    }
    const hasGrown = next === cursor;
    if (cursor && !hasGrown) this.isRewrite = true;
    // The last chunk ended where the file did, not at a cut, so it is made again with what follows it.
    let start = hasGrown && isFilePart(part) ? this.lastPieceOf(part) : 0;
    this.shared.push([part.name, start]);
    const stream = isFilePart(part) ? access.bytes(part, start, part.size) : recordLines(part, access);
    for await (const bytes of chunksOf(stream, part.format === 'jsonl' ? 'log' : 'rewritten')) {
      const packing = pack(this.db, { part: part.name, start, bytes });
      // Its failure is met where it is waited for, unless another comes first.
      packing.catch(() => {});
      this.pieces.push(packing);
      await this.pieces.at(-1 - PACKED_AT_ONCE);
      start += bytes.length;
      this.heldBytes += bytes.length;
      if (this.heldBytes >= BATCH_BYTES) await this.flush();
    }
    if (isFilePart(part) && start !== part.size) throw new Error('it shrank while it was being copied');
    const line = part.format === 'excerpt' ? part.picks.length : 0;
    this.cursors.set(part.name, await cursorAt(part, access, { offset: start, line }, true));
  }

  private lastPieceOf(part: Part): number {
    const query = sql<{ start: number | null }>(
      this.db,
      'SELECT max(start) AS start FROM pieces WHERE version = ? AND part = ?',
    );
    return query.get(this.plan.base?.n, part.name)?.start ?? 0;
  }

  private async flush(): Promise<number> {
    const { db } = this;
    const packed = await Promise.all(this.pieces);
    const added = packed.reduce((sum, piece) => sum + (piece.zstd?.length ?? 0), 0);
    if (added > 0 && archiveBytes(db) + added > this.plan.capBytes) throw new OverCap();
    const write = (): number => {
      const n = this.n ?? this.insertVersion();
      for (const [part, before] of this.shared.splice(0)) {
        sql(
          db,
          'INSERT INTO pieces SELECT ?, part, start, length, chunk FROM pieces WHERE version = ? AND part = ? AND start < ?',
        ).run(n, this.plan.base?.n, part, before);
      }
      for (const piece of packed) {
        if (piece.zstd)
          sql(db, 'INSERT OR IGNORE INTO chunks (sha256, zstd) VALUES (?, ?)').run(piece.hash, piece.zstd);
        // Should another process have dropped a chunk that we counted on, this fails and the copy is made again.
        sql(db, 'INSERT INTO pieces VALUES (?, ?, ?, ?, ?)').run(
          n,
          piece.part,
          piece.start,
          piece.bytes.length,
          chunkOf(db, piece.hash),
        );
      }
      return n;
    };
    this.n = db.transaction(write).immediate();
    [this.pieces, this.heldBytes] = [[], 0];
    return this.n;
  }

  private insertVersion(): number {
    const { harness, source } = this.plan;
    const { lastInsertRowid } = sql(
      this.db,
      `INSERT INTO versions (state, family, key, harness, path, stamp, kept_at, source) VALUES ('draft', ?, ?, ?, ?, ?, ?, ?)`,
    ).run(
      familyOf(harness),
      source.key,
      harness.id,
      source.parts[0]?.path,
      sourceStamp(source),
      Date.now(),
      JSON.stringify(source),
    );
    return Number(lastInsertRowid);
  }
}

function chunkOf(db: Database, hash: Buffer): number | undefined {
  return sql<{ n: number }>(db, 'SELECT n FROM chunks WHERE sha256 = ?').get(hash)?.n;
}

async function pack(db: Database, piece: Piece): Promise<PackedPiece> {
  const hash = sha256(piece.bytes);
  return { ...piece, hash, zstd: chunkOf(db, hash) ? undefined : await compress(piece.bytes) };
}

async function* recordLines(part: Parameters<PartAccess['records']>[0], access: PartAccess): AsyncGenerator<Buffer> {
  for await (const record of access.records(part)) yield Buffer.from(`${JSON.stringify(record)}\n`);
}
