import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../../shared/json.ts';
import { type Database, openDatabase } from '../../stores/sqlite.ts';
import { type PlayedStep, SampleState } from '../cursor-cli/sample-state.ts';
import type { SampleWriter } from '../sample.ts';
import { BLOB_PREFIX, CHAT_PREFIX, CONTENT_PREFIX, DATABASE_FILE, keyRange, pageKey, prefixesOf } from './keys.ts';

type Rows = Map<string, string | Buffer>;

const HEADERS_PER_PAGE = 256;

/** Writes the newest generation, which has no tokens. A rewound turn keeps no place in a chat. */
export const sampleWriter: SampleWriter = {
  gaps: ['usage', 'rewind'],
  write: async (home, session) => {
    const folder = join(home, '.config', 'Cursor', 'User', 'globalStorage');
    mkdirSync(folder, { recursive: true });
    const db = openDatabase(join(folder, DATABASE_FILE));
    try {
      for (const table of ['ItemTable', 'cursorDiskKV']) {
        db.exec(`CREATE TABLE IF NOT EXISTS ${table} (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)`);
      }
      db.transaction(writeChat)(db, home, new SampleState(session));
    } finally {
      db.close();
    }
    return { nativeId: session.id, usage: null };
  },
};

function writeChat(db: Database, home: string, state: SampleState): void {
  const { session, kit, parentId } = state;
  const rows: Rows = new Map();
  const prefix = prefixesOf(session.id).bubbles;
  const headers = state.played.flatMap((played) => {
    if (played.step.kind === 'rewind') return [];
    const header = { bubbleId: played.id, type: played.step.kind === 'prompt' ? 1 : 2 };
    const bubble = { ...header, createdAt: new Date(played.at).toISOString(), ...bubbleOf(played, state, rows) };
    rows.set(prefix + played.id, JSON.stringify(bubble));
    return [header];
  });
  const chunkCount = Math.ceil(headers.length / HEADERS_PER_PAGE);
  for (let page = 0; page < chunkCount; page++) {
    rows.set(
      pageKey(session.id, page),
      JSON.stringify(headers.slice(page * HEADERS_PER_PAGE, (page + 1) * HEADERS_PER_PAGE)),
    );
  }
  const chat = {
    _v: 18,
    composerId: session.id,
    name: session.title,
    createdAt: session.startedAt,
    lastUpdatedAt: kit.now,
    contextTokensUsed: state.contextTokens,
    contextTokenLimit: 200_000,
    workspaceIdentifier: { uri: { fsPath: session.cwd } },
    subagentInfo: parentId && { parentComposerId: parentId },
    headerLog: { chunkSize: HEADERS_PER_PAGE, chunkCount, count: headers.length },
    conversationState: `~${state.blobs.get(state.saveRoot())?.toString('base64')}`,
  };
  rows.set(CHAT_PREFIX + session.id, JSON.stringify(chat));
  for (const [id, bytes] of state.blobs) rows.set(BLOB_PREFIX + id, bytes);
  db.prepare('DELETE FROM cursorDiskKV WHERE key >= ? AND key < ?').run(keyRange(prefix));
  const insert = db.prepare('INSERT INTO cursorDiskKV VALUES (?, ?)');
  for (const row of rows) insert.run(row);
  state.writeTranscript(home);
  for (const child of state.children) writeChat(db, home, child);
}

function bubbleOf({ step, id }: PlayedStep, state: SampleState, rows: Rows): JsonObject {
  const call = (name: string, params: JsonObject, result: JsonObject, additionalData?: JsonObject): JsonObject => {
    const encoded = { params: JSON.stringify(params), result: JSON.stringify(result) };
    return {
      capabilityType: 15,
      toolFormerData: { name, toolCallId: id, status: 'completed', ...encoded, additionalData },
    };
  };
  switch (step.kind) {
    case 'prompt':
      return { text: step.text, modelInfo: { modelName: state.model } };
    case 'reply':
      return { text: step.text };
    case 'reasoning':
      return { capabilityType: 30, thinking: { text: step.text } };
    case 'read': {
      const result = { contents: step.content, totalLinesInFile: step.content.split('\n').length };
      return call('read_file_v2', { targetFile: state.absolute(step.path) }, result);
    }
    case 'edit': {
      // A sample knows the whole file only when it creates one. Other edits are stated by the agent's messages.
      const afterContentId = CONTENT_PREFIX + createHash('sha256').update(step.after).digest('hex');
      if (step.before === '') rows.set(afterContentId, step.after);
      return call(
        'edit_file_v2',
        { relativeWorkspacePath: state.absolute(step.path) },
        step.before ? {} : { afterContentId },
      );
    }
    case 'shell':
      return call(
        'run_terminal_command_v2',
        { command: step.command },
        { output: step.output, exitCodeV2: step.exitCode || undefined },
      );
    case 'todos':
      return call(
        'todo_write',
        { todos: step.todos.map(({ text, status }, n) => ({ id: `${n}`, content: text, status })) },
        {},
      );
    case 'subagent':
      return call('task_v2', { prompt: step.task }, {}, { subagentComposerId: id });
    default:
      return { capabilityType: 22 };
  }
}
