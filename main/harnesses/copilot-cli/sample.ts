import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Todo } from '../../../shared/events.ts';
import { openDatabase } from '../../stores/sqlite.ts';
import { jsonLines, SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter } from '../sample.ts';
import { LOG_FILE, STATE_FOLDER, STORE_DATABASE, WORKSPACE_FILE } from './layout.ts';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS turns (id INTEGER PRIMARY KEY, session_id TEXT, turn_index INTEGER, user_message TEXT,
    assistant_response TEXT);
  CREATE TABLE IF NOT EXISTS assistant_usage_events (id INTEGER PRIMARY KEY, session_id TEXT, model TEXT,
    input_tokens INTEGER, output_tokens INTEGER, cache_read_tokens INTEGER, cache_write_tokens INTEGER, created_at TEXT)`;

class SampleLog {
  readonly kit: SampleKit;
  /** Shared with the subagents. */
  readonly lines: object[];
  readonly turns: { prompt: string; reply: string | null }[] = [];
  readonly requests: unknown[][] = [];
  private readonly turnStarts: number[] = [];
  private readonly session: SampleSession;
  private readonly model: string;
  private readonly agentId: string | undefined;

  constructor(session: SampleSession, lines: object[], agentId?: string) {
    this.session = session;
    this.lines = lines;
    this.agentId = agentId;
    this.model = session.model ?? 'claude-sonnet-4-5';
    this.kit = new SampleKit(session);
  }

  event(type: string, data: object): void {
    const timestamp = new Date(this.kit.tick(2000)).toISOString();
    this.lines.push({ type, data, id: this.kit.uuid(), parentId: null, timestamp, agentId: this.agentId });
  }

  take(step: SampleStep): void {
    const path = 'path' in step ? `${this.session.cwd}/${step.path}` : undefined;
    if (step.kind === 'prompt') {
      this.turnStarts.push(this.lines.length);
      this.turns.push({ prompt: step.text, reply: null });
      const attachments = step.pngBase64 ? [{ type: 'blob', mimeType: 'image/png', data: step.pngBase64 }] : [];
      this.event('user.message', { content: step.text, attachments });
    } else if (step.kind === 'reply') {
      Object.assign(this.turns.at(-1) ?? {}, { reply: step.text });
      this.respond({ content: step.text });
    } else if (step.kind === 'reasoning') this.respond({ reasoningText: step.text });
    else if (step.kind === 'read') {
      this.call(
        'view',
        { path },
        { content: step.content, detailedContent: `@@ -1 +1 @@\n${step.content.replace(/^/gm, ' ')}` },
      );
    } else if (step.kind === 'edit')
      this.call('edit', { path, old_str: step.before, new_str: step.after }, { content: 'Updated.' });
    else if (step.kind === 'shell') {
      this.call(
        'bash',
        { command: step.command },
        { content: `${step.output}\n<shellId: 0 completed with exit code ${step.exitCode}>` },
      );
    } else if (step.kind === 'todos')
      this.call('sql', { description: 'Plan', query: todoQuery(step.todos) }, { content: 'Done.' });
    else if (step.kind === 'subagent') this.delegate(step);
    else if (step.kind === 'rewind') {
      this.lines.splice(this.turnStarts.pop() ?? this.lines.length);
      this.event('session.info', { infoType: 'rewind', message: 'The conversation was rewound.' });
    } else {
      const { before: preCompactionTokens, after: postCompactionTokens } = this.kit.compact();
      const sizes = { preCompactionTokens, postCompactionTokens };
      this.event('session.compaction_complete', {
        success: true,
        trigger: 'manual',
        summaryContent: step.summary,
        ...sizes,
      });
    }
  }

  private respond(fields: object): void {
    const {
      input,
      output: outputTokens,
      cacheRead: cacheReadTokens,
      cacheWrite: cacheWriteTokens,
    } = this.kit.request();
    const usage = {
      model: this.model,
      inputTokens: input + cacheReadTokens + cacheWriteTokens,
      outputTokens,
      cacheReadTokens,
      cacheWriteTokens,
    };
    this.event('session.usage_record', { usage: { ...usage, maxPromptTokens: 200_000 } });
    this.requests.push([...Object.values(usage), new Date(this.kit.now).toISOString()]);
    this.event('assistant.message', { model: this.model, apiCallId: this.kit.hex(16), content: '', ...fields });
  }

  private call(name: string, input: object, result: object, meanwhile?: (toolCallId: string) => void): void {
    const toolCallId = `call_${this.kit.hex(16)}`;
    this.respond({ toolRequests: [{ toolCallId, name, arguments: input }] });
    this.event('tool.execution_start', { toolCallId, toolName: name, arguments: input });
    meanwhile?.(toolCallId);
    this.event('tool.execution_complete', { toolCallId, success: true, result });
  }

  private delegate({ task, steps }: SampleStep & { kind: 'subagent' }): void {
    this.call('task', { description: task, prompt: task }, { content: 'The task is done.' }, (toolCallId) => {
      const id = this.kit.uuid();
      const child = new SampleLog({ ...this.session, id, startedAt: this.kit.now }, this.lines, id);
      child.event('subagent.started', { toolCallId, agentName: 'general-purpose' });
      for (const step of [{ kind: 'prompt', text: task } as const, ...steps]) child.take(step);
      this.kit.now = child.kit.now;
    });
  }
}

function todoQuery(todos: readonly Todo[]): string {
  const rows = todos.map(
    ({ text, status }, index) =>
      `('${index}', '${text.replaceAll("'", "''")}', '${status === 'completed' ? 'done' : status}')`,
  );
  return `DELETE FROM todos; INSERT INTO todos (id, title, status) VALUES ${rows.join(', ')}`;
}

function writeStore(path: string, id: string, { turns, requests }: SampleLog): void {
  const db = openDatabase(path);
  try {
    db.exec(SCHEMA);
    db.transaction(() => {
      for (const table of ['turns', 'assistant_usage_events'])
        db.prepare(`DELETE FROM ${table} WHERE session_id = ?`).run(id);
      const addTurn = db.prepare('INSERT INTO turns VALUES (NULL, ?, ?, ?, ?)');
      for (const [index, { prompt, reply }] of turns.entries()) addTurn.run(id, index, prompt, reply);
      for (const request of requests)
        db.prepare('INSERT INTO assistant_usage_events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)').run(id, ...request);
    })();
  } finally {
    db.close();
  }
}

export const sampleWriter: SampleWriter = {
  gaps: [],
  async write(home, session) {
    const { id, cwd, branch, title } = session;
    const folder = join(home, '.copilot', STATE_FOLDER, id);
    const log = new SampleLog(session, []);
    log.event('session.start', {
      sessionId: id,
      producer: 'copilot-agent',
      copilotVersion: '1.0.102',
      context: { cwd, branch },
    });
    for (const step of session.steps) log.take(step);
    log.kit.writeFile(join(folder, LOG_FILE), jsonLines(log.lines));
    log.kit.writeFile(join(folder, WORKSPACE_FILE), stringify({ id, cwd, branch, name: title }));
    // The database adds nothing to the log but what a rewind cut out of it.
    if (session.steps.some(({ kind }) => kind === 'rewind'))
      writeStore(join(home, '.copilot', STORE_DATABASE), id, log);
    return { nativeId: id, usage: log.kit.usage };
  },
};
