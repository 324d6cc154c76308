import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { harnessNamed } from '../../main/harnesses/registry.ts';
import { readJob } from '../../main/index/source-rows.ts';
import { encodeMessage } from '../../main/stores/protobuf.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';

/** Protobuf by field numbers alone, so that a test does not lean on the schema that it checks. */
export const proto = (fields) => encodeMessage(fields, {});

/** A harness's database in WAL mode, kept open as a running harness would. */
export function liveDatabase(path, tables) {
  mkdirSync(dirname(path), { recursive: true });
  const db = openDatabase(path);
  onTestFinished(() => db.close());
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = OFF');
  return db.exec(tables);
}

/** Every row of a session's source, as it is archived and shown raw. */
export async function rawRows(indexed, session = indexed.sessions()[0]) {
  const { harness, source } = readJob(indexed.db, session.source);
  const rows = {};
  for (const part of source.parts.filter(({ format }) => format === 'rows')) {
    for await (const { row, value } of await harnessNamed(harness).readRows(part)) rows[row] = value;
  }
  return rows;
}

/** All that Carryover holds of the stores or can show of them: its own files, the events, the rows and the file parts. */
export async function everythingKept(indexed) {
  const kept = readdirSync(indexed.dataDir, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => readFileSync(join(indexed.dataDir, name), 'latin1'));
  for (const { n } of indexed.db.prepare('SELECT n FROM sources').all()) {
    const files = readJob(indexed.db, n).source.parts.filter(({ format }) => format !== 'rows');
    kept.push(
      JSON.stringify(await rawRows(indexed, { source: n })),
      ...files.map(({ path }) => readFileSync(path, 'latin1')),
    );
  }
  return [...kept, ...indexed.sessions().map((session) => JSON.stringify(indexed.events(session)))].join('\n');
}
