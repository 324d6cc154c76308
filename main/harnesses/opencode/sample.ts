import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, openDatabase } from '../../stores/sqlite.ts';
import { SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter } from '../sample.ts';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS session (id TEXT PRIMARY KEY, parent_id TEXT, directory TEXT, title TEXT, version TEXT,
    revert TEXT, time_created INTEGER, time_updated INTEGER);
  CREATE TABLE IF NOT EXISTS message (id TEXT PRIMARY KEY, session_id TEXT, time_created INTEGER, time_updated INTEGER, data TEXT);
  CREATE TABLE IF NOT EXISTS part (id TEXT PRIMARY KEY, message_id TEXT, session_id TEXT, time_created INTEGER,
    time_updated INTEGER, data TEXT);
  CREATE INDEX IF NOT EXISTS message_session_idx ON message (session_id, time_created, id);
  CREATE INDEX IF NOT EXISTS part_session_idx ON part (session_id);`;

class SampleRows {
  readonly kit: SampleKit;
  readonly id: string;
  private readonly db: Database;
  private readonly session: SampleSession;
  private rows = 0;

  constructor(db: Database, session: SampleSession, parentId: string | null) {
    this.db = db;
    this.session = session;
    this.kit = new SampleKit(session);
    this.id = `ses_${this.kit.hex(26)}`;
    for (const table of ['message', 'part']) db.prepare(`DELETE FROM ${table} WHERE session_id = ?`).run(this.id);
    for (const step of withoutRewoundTurns(session.steps)) this.take(step);
    const title = session.title ?? `New session - ${new Date(session.startedAt).toISOString()}`;
    db.prepare("REPLACE INTO session VALUES (?, ?, ?, ?, '1.19.5', NULL, ?, ?)").run([
      this.id,
      parentId,
      session.cwd,
      title,
      session.startedAt,
      this.kit.now,
    ]);
  }

  private take(step: SampleStep): void {
    const filePath = 'path' in step ? `${this.session.cwd}/${step.path}` : undefined;
    if (step.kind === 'prompt') {
      const image = step.pngBase64
        ? [{ type: 'file', mime: 'image/png', url: `data:image/png;base64,${step.pngBase64}` }]
        : [];
      this.message({ role: 'user' }, [{ type: 'text', text: step.text }, ...image]);
    } else if (step.kind === 'reply') this.respond({ type: 'text', text: step.text });
    else if (step.kind === 'reasoning') this.respond({ type: 'reasoning', text: step.text });
    else if (step.kind === 'read') this.call('read', { filePath }, listing(step.content));
    else if (step.kind === 'edit')
      this.call('edit', { filePath, oldString: step.before, newString: step.after }, 'Edited.');
    else if (step.kind === 'shell') this.call('bash', { command: step.command }, step.output, { exit: step.exitCode });
    else if (step.kind === 'todos') {
      const todos = step.todos.map(({ text, status }) => ({ content: text, status, priority: 'medium' }));
      this.call('todowrite', { todos }, JSON.stringify(todos));
    } else if (step.kind === 'compaction') {
      this.message({ role: 'user' }, [{ type: 'compaction', auto: false }]);
      this.respond({ type: 'text', text: step.summary }, { summary: true, agent: 'compaction' });
      this.kit.compact();
    } else if (step.kind === 'subagent') {
      const steps: readonly SampleStep[] = [{ kind: 'prompt', text: step.task }, ...step.steps];
      const own = { id: this.kit.uuid(), title: undefined, startedAt: this.kit.now, steps };
      const child = new SampleRows(this.db, { ...this.session, ...own }, this.id);
      this.call('task', { description: step.task, prompt: step.task }, 'The task is done.', { sessionId: child.id });
    }
  }

  private nextId(prefix: string): string {
    return `${prefix}_${String(this.rows++).padStart(6, '0')}${this.kit.hex(20)}`;
  }

  private message(fields: object, parts: readonly object[]): void {
    const [id, at] = [this.nextId('msg'), this.kit.tick()];
    const data = JSON.stringify({ time: { created: at }, ...fields });
    this.db.prepare('INSERT INTO message VALUES (?, ?, ?, ?, ?)').run(id, this.id, at, at, data);
    const insert = this.db.prepare('INSERT INTO part VALUES (?, ?, ?, ?, ?, ?)');
    for (const part of parts) insert.run(this.nextId('prt'), id, this.id, at, at, JSON.stringify(part));
  }

  private respond(part: object, fields: object = {}): void {
    const { input, output, cacheRead: read, cacheWrite: write } = this.kit.request();
    const tokens = { input, output, reasoning: 0, cache: { read, write } };
    const modelID = this.session.model ?? 'claude-sonnet-4-5';
    this.message({ role: 'assistant', modelID, tokens, finish: 'stop', ...fields }, [
      part,
      { type: 'step-finish', tokens },
    ]);
  }

  private call(tool: string, input: object, output: string, metadata: object = {}): void {
    this.respond({
      type: 'tool',
      tool,
      callID: this.kit.hex(16),
      state: { status: 'completed', input, output, metadata },
    });
  }
}

/** OpenCode deletes an undone turn at the next prompt. */
function withoutRewoundTurns(steps: readonly SampleStep[]): SampleStep[] {
  const kept: SampleStep[] = [];
  for (const step of steps) {
    if (step.kind === 'rewind') kept.splice(kept.findLastIndex(({ kind }) => kind === 'prompt'));
    else kept.push(step);
  }
  return kept;
}

function listing(content: string): string {
  const lines = content
    .replace(/\n$/, '')
    .split('\n')
    .map((line, index) => `${index + 1}: ${line}`);
  return `<content>\n${lines.join('\n')}\n\n(End of file - total ${lines.length} lines)\n</content>`;
}

export const sampleWriter: SampleWriter = {
  gaps: ['rewind'],
  async write(home, session) {
    const folder = join(home, '.local', 'share', 'opencode');
    mkdirSync(folder, { recursive: true });
    const db = openDatabase(join(folder, 'opencode.db'));
    try {
      db.pragma('journal_mode = WAL');
      db.exec(SCHEMA);
      const { id, kit } = db.transaction(() => new SampleRows(db, session, null))();
      return { nativeId: id, usage: kit.usage };
    } finally {
      db.close();
    }
  },
};
