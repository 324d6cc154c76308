import { createHash } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import type { PartAccess } from '../stores/access.ts';
import { LineSplitter } from '../stores/lines.ts';
import type { SourceRecord } from '../stores/source.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { unzstdWhole } from '../stores/zstd.ts';

export function sha256(bytes: Buffer): Buffer {
  return createHash('sha256').update(bytes).digest();
}

/** Reads the parts of one version, checking every chunk against its hash. */
export function archivedAccess(db: Database, version: number): PartAccess {
  async function* bytes(part: string, start: number, end: number): AsyncGenerator<Buffer> {
    const pieces = sql<{ start: number; chunk: number }>(
      db,
      'SELECT start, chunk FROM pieces WHERE version = ? AND part = ? AND start + length > ? AND start < ? ORDER BY start',
    ).all(version, part, start, end);
    for (const piece of pieces) {
      const chunk = sql<{ sha256: Buffer; zstd: Buffer }>(db, 'SELECT sha256, zstd FROM chunks WHERE n = ?').get(
        piece.chunk,
      );
      const content = chunk && (await unzstdWhole(chunk.zstd).catch(() => undefined));
      if (!chunk || !content || !sha256(content).equals(chunk.sha256)) {
        throw new UserError(`the copy of ${part} in ${db.name} is damaged from byte ${piece.start}`);
      }
      yield content.subarray(Math.max(0, start - piece.start), end - piece.start);
    }
  }

  async function* records(part: string): AsyncGenerator<SourceRecord> {
    const splitter = new LineSplitter();
    for await (const chunk of bytes(part, 0, Number.MAX_SAFE_INTEGER)) {
      for (const { text } of splitter.push(chunk)) if (text !== null) yield JSON.parse(text);
    }
  }

  return {
    latest: (source) => source,
    bytes: (part, start, end) => bytes(part.name, start, end),
    records: (part) => records(part.name),
  };
}
