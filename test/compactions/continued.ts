import { join } from 'node:path';
import { insertRow, openSampleDatabase } from '../../main/harnesses/hermes/sample.ts';
import { sessionIdOf } from '../../main/index/session-id.ts';
import { scratch } from '../support/scratch.ts';
import { LOST } from './story.ts';

const SUMMARY = '[CONTEXT COMPACTION] Preamble.\nThe tile cache is being repaired.\n\n--- END OF CONTEXT SUMMARY ---';

/** "Tiles" ends in a compaction that drops a rule, and goes on as "Tiles #2"; with `again`, that goes on as "Tiles #3". */
export function continuedSession(cwd = '/work/atlas', nextCwd = cwd, { again = false } = {}) {
  const home = scratch();
  const db = openSampleDatabase(join(home, '.hermes'));
  let clock = 1_780_000_000;
  const add = (id, texts, fields) => {
    insertRow(db, 'sessions', { id, source: 'cli', started_at: ++clock, ...fields });
    for (const [at, content] of texts.entries())
      insertRow(db, 'messages', { session_id: id, timestamp: ++clock, role: at % 2 ? 'assistant' : 'user', content });
    return sessionIdOf('hermes', id);
  };
  const first = add('a', [`Fix the tile cache. ${LOST}.`, 'I will look.'], {
    title: 'Tiles',
    cwd,
    end_reason: 'compression',
  });
  const next = add('b', [SUMMARY, 'Carrying on.'], {
    title: 'Tiles #2',
    cwd: nextCwd,
    parent_session_id: 'a',
    end_reason: again ? 'compression' : null,
  });
  if (again) add('c', [SUMMARY, 'Nearly there.'], { title: 'Tiles #3', cwd: nextCwd, parent_session_id: 'b' });
  db.close();
  return { home, first, next };
}
