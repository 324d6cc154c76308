import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import zstd from '@mongodb-js/zstd';
import { type Database, openDatabase } from '../../stores/sqlite.ts';
import { piCall, type SampleCall, SampleLog, type ToolStep } from '../pi/sample-log.ts';
import type { SampleWriter } from '../sample.ts';
import { DATABASE } from './layout.ts';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS transcript_events (session_id TEXT, seq INTEGER, event_json TEXT, created_at INTEGER,
    event_zstd BLOB, PRIMARY KEY (session_id, seq));
  CREATE TABLE IF NOT EXISTS session_windows (session_id TEXT PRIMARY KEY, session_key TEXT, spawned_by TEXT,
    created_at INTEGER, transcript_updated_at INTEGER);
  CREATE TABLE IF NOT EXISTS session_nodes (session_key TEXT PRIMARY KEY, current_session_id TEXT, label TEXT);`;

const SMALLEST_COMPRESSED = 1024;

function openClawCall(step: ToolStep): SampleCall | undefined {
  if (step.kind === 'todos') {
    const args = { plan: step.todos.map(({ text, status }) => ({ step: text, status })) };
    return { name: 'tool_call', input: { id: 'progress_card', args }, text: 'Progress card updated.' };
  }
  if (step.kind !== 'shell') return piCall(step);
  const { command, output, exitCode } = step;
  const text = exitCode === 0 ? output : `${output}\n\n(Command exited with code ${exitCode})`;
  return { name: 'exec', input: { command }, text, details: { status: 'completed', exitCode } };
}

async function store(db: Database, log: SampleLog, key: string, spawnedBy: string | undefined): Promise<void> {
  const { id, startedAt, title } = log.session;
  const cells = await Promise.all(
    [log.header({ version: 4 }), ...log.entries].map(async (event) => {
      const json = JSON.stringify(event);
      const packed = json.length < SMALLEST_COMPRESSED ? null : await zstd.compress(Buffer.from(json));
      return [packed ? null : json, Date.parse(`${event.timestamp}`), packed];
    }),
  );
  db.transaction(() => {
    db.prepare('DELETE FROM transcript_events WHERE session_id = ?').run(id);
    const insert = db.prepare('INSERT INTO transcript_events VALUES (?, ?, ?, ?, ?)');
    for (const [seq, row] of cells.entries()) insert.run(id, seq, ...row);
    db.prepare('REPLACE INTO session_windows VALUES (?, ?, ?, ?, ?)').run(id, key, spawnedBy, startedAt, log.kit.now);
    db.prepare('REPLACE INTO session_nodes VALUES (?, ?, ?)').run(key, id, title);
  })();
}

export const sampleWriter: SampleWriter = {
  gaps: [],
  async write(home, session) {
    const spawners = new Map<SampleLog, SampleLog>();
    const keyOf = (log: SampleLog): string =>
      `agent:main:${spawners.has(log) ? 'subagent' : 'dashboard'}:${log.session.id}`;
    const main = new SampleLog(session, (step, parent) => {
      if (step.kind !== 'subagent') return openClawCall(step);
      const child = parent.child(`[Subagent Task]\n\n${step.task}\n\nBegin.`, step.steps);
      spawners.set(child.play(), parent);
      const details = { status: 'accepted', childSessionKey: keyOf(child) };
      return { name: 'sessions_spawn', input: { task: step.task }, text: JSON.stringify(details), details };
    }).play();
    const folder = join(home, '.openclaw', 'agents', 'main', 'agent');
    mkdirSync(folder, { recursive: true });
    const db = openDatabase(join(folder, DATABASE));
    try {
      db.exec(SCHEMA);
      await store(db, main, keyOf(main), undefined);
      for (const [child, parent] of spawners) await store(db, child, keyOf(child), keyOf(parent));
    } finally {
      db.close();
    }
    return { nativeId: session.id, usage: main.kit.usage };
  },
};
