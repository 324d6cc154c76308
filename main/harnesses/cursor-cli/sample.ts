import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { openDatabase } from '../../stores/sqlite.ts';
import type { SampleWriter } from '../sample.ts';
import { META_FILE, STORE_FILE } from './layout.ts';
import { SampleState } from './sample-state.ts';

export const sampleWriter: SampleWriter = {
  gaps: ['usage', 'rewind'],
  write: async (home, session) => {
    writeChat(home, new SampleState(session));
    return { nativeId: session.id, usage: null };
  },
};

function writeChat(home: string, state: SampleState): void {
  const { session, kit, parentId } = state;
  const meta = {
    agentId: session.id,
    latestRootBlobId: state.saveRoot(),
    name: session.title ?? 'New Agent',
    createdAt: session.startedAt,
    lastUsedModel: state.model,
    subagentInfo: parentId && { parentAgentId: parentId, rootParentAgentId: parentId },
  };
  const db = openDatabase(':memory:');
  db.exec('CREATE TABLE blobs (id TEXT PRIMARY KEY, data BLOB); CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)');
  const insert = db.prepare('INSERT INTO blobs VALUES (?, ?)');
  for (const blob of state.blobs) insert.run(blob);
  db.prepare("INSERT INTO meta VALUES ('0', ?)").run(Buffer.from(JSON.stringify(meta)).toString('hex'));
  const folder = join(home, '.cursor', 'chats', createHash('md5').update(session.cwd).digest('hex'), session.id);
  kit.writeFile(join(folder, STORE_FILE), db.serialize());
  db.close();
  const sidecar = { schemaVersion: 1, createdAtMs: session.startedAt, updatedAtMs: kit.now, hasConversation: true };
  kit.writeFile(join(folder, META_FILE), JSON.stringify({ ...sidecar, cwd: session.cwd }));
  state.writeTranscript(home);
  for (const child of state.children) writeChat(home, child);
}
