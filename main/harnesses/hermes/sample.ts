import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, openDatabase } from '../../stores/sqlite.ts';
import { SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter, WrittenSample } from '../sample.ts';
import { DATABASE } from './discover.ts';

const SCHEMA = `
CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, source TEXT, model TEXT, model_config TEXT,
  parent_session_id TEXT, started_at REAL, ended_at REAL, end_reason TEXT, title TEXT, cwd TEXT, git_branch TEXT,
  input_tokens INTEGER, output_tokens INTEGER, cache_read_tokens INTEGER, cache_write_tokens INTEGER);
CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role TEXT, content TEXT,
  timestamp REAL, tool_calls TEXT, tool_call_id TEXT, reasoning TEXT, message_uid TEXT,
  active INTEGER DEFAULT 1, compacted INTEGER DEFAULT 0);
CREATE INDEX IF NOT EXISTS idx_messages_session ON messages (session_id, timestamp)`;

export const sampleWriter: SampleWriter = { gaps: [], write };

/** Creates the tables where they are missing. The caller closes it. */
export function openSampleDatabase(root: string): Database {
  mkdirSync(root, { recursive: true });
  const db = openDatabase(join(root, DATABASE));
  db.exec(SCHEMA);
  return db;
}

export function insertRow(db: Database, table: string, row: Readonly<Record<string, unknown>>): void {
  const names = Object.keys(row);
  db.prepare(`REPLACE INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`).run(Object.values(row));
}

async function write(home: string, session: SampleSession): Promise<WrittenSample> {
  const db = openSampleDatabase(join(home, '.hermes'));
  try {
    return db.transaction(() => new SampleRows(db, session).write())();
  } finally {
    db.close();
  }
}

class SampleRows {
  private readonly db: Database;
  private readonly session: SampleSession;
  private readonly kit: SampleKit;
  private readonly id: string;

  constructor(db: Database, session: SampleSession) {
    const time = new Date(session.startedAt).toISOString().replace(/[-:]/g, '').replace('T', '_').slice(0, 15);
    this.db = db;
    this.session = session;
    this.kit = new SampleKit(session);
    this.id = `${time}_${this.kit.hex(6)}`;
  }

  write(parent?: string): WrittenSample {
    const { session, id } = this;
    this.db.prepare('DELETE FROM messages WHERE session_id = ?').run(id);
    for (const step of session.steps) this.take(step);
    const { usage } = this.kit;
    insertRow(this.db, 'sessions', {
      id,
      source: parent ? 'subagent' : 'cli',
      model: session.model ?? 'claude-sonnet-4-5',
      model_config: JSON.stringify({ _delegate_from: parent }),
      parent_session_id: parent,
      started_at: session.startedAt / 1000,
      title: session.title,
      cwd: session.cwd,
      git_branch: session.branch,
      input_tokens: usage.input,
      output_tokens: usage.output,
      cache_read_tokens: usage.cacheRead,
      cache_write_tokens: usage.cacheWrite,
    });
    return { nativeId: id, usage };
  }

  private take(step: SampleStep): void {
    switch (step.kind) {
      case 'prompt': {
        const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${step.pngBase64}` } };
        const parts = `\0json:${JSON.stringify([{ type: 'text', text: step.text }, image])}`;
        this.add('user', { content: step.pngBase64 ? parts : step.text });
        break;
      }
      case 'reasoning':
        this.add('assistant', { content: '', reasoning: step.text });
        break;
      case 'reply':
        this.add('assistant', { content: step.text });
        break;
      case 'read': {
        const lines = step.content.split('\n').map((line, index) => `${index + 1}|${line}`);
        this.call('read_file', { path: step.path }, { content: lines.join('\n'), truncated: false });
        break;
      }
      case 'edit': {
        const args = { mode: 'replace', path: step.path, old_string: step.before, new_string: step.after };
        this.call('patch', args, { success: true, files_modified: [step.path] });
        break;
      }
      case 'shell':
        this.call('terminal', { command: step.command }, { output: step.output, exit_code: step.exitCode });
        break;
      case 'todos': {
        const todos = step.todos.map(({ text, status }, index) => ({ id: String(index + 1), content: text, status }));
        this.call('todo', { todos }, { todos });
        break;
      }
      case 'subagent':
        this.delegate(step.task, step.steps);
        break;
      case 'compaction':
        this.update('active = 0, compacted = 1', 'active');
        this.kit.compact();
        this.add('user', { content: `[CONTEXT COMPACTION — REFERENCE ONLY]\n${step.summary}` });
        break;
      case 'rewind':
        this.update('active = 0', "id >= (SELECT max(id) FROM messages WHERE role = 'user' AND active)");
        break;
    }
  }

  private update(change: string, condition: string): void {
    this.db.prepare(`UPDATE messages SET ${change} WHERE session_id = ? AND ${condition}`).run(this.id);
  }

  private add(role: string, columns: Readonly<Record<string, unknown>>): void {
    if (role === 'assistant') this.kit.request();
    const marks = { timestamp: this.kit.tick() / 1000, message_uid: this.kit.hex(32) };
    insertRow(this.db, 'messages', { session_id: this.id, role, ...marks, ...columns });
  }

  private call(name: string, args: object, result: object): void {
    const id = `toolu_${this.kit.hex(24)}`;
    const call = { id, type: 'function', function: { name, arguments: JSON.stringify(args) } };
    this.add('assistant', { content: '', tool_calls: JSON.stringify([call]) });
    this.add('tool', { content: JSON.stringify(result), tool_call_id: id });
  }

  private delegate(goal: string, steps: readonly SampleStep[]): void {
    const own: SampleStep[] = [{ kind: 'prompt', text: goal }, ...steps];
    const summary = steps.findLast((step) => step.kind === 'reply')?.text;
    const child = { ...this.session, id: this.kit.uuid(), title: undefined, startedAt: this.kit.now, steps: own };
    new SampleRows(this.db, child).write(this.id);
    this.call('delegate_task', { tasks: [{ goal }] }, { results: [{ status: 'completed', summary }] });
  }
}
