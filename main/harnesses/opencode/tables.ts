/** All that is read of the database. Its other tables hold sign-in tokens, and `session.share_url` opens the session. */
import type { TableShare } from '../common/session-rows.ts';

const TIMES = ['time_created', 'time_updated'];
const TOTALS = ['input', 'output', 'reasoning', 'cache_read', 'cache_write'].map((name) => `tokens_${name}`);

export const SESSION: TableShare = {
  table: 'session',
  owner: 'id',
  columns: [
    'id',
    'project_id',
    'parent_id',
    'slug',
    'directory',
    'title',
    'version',
    'revert',
    'cost',
    ...TOTALS,
    ...TIMES,
    'time_archived',
  ],
};

export const TABLES: readonly TableShare[] = [
  SESSION,
  { table: 'message', owner: 'session_id', columns: ['id', ...TIMES, 'data'] },
  { table: 'part', owner: 'session_id', columns: ['id', 'message_id', ...TIMES, 'data'] },
  { table: 'session_message', owner: 'session_id', columns: ['id', 'type', 'seq', ...TIMES, 'data'] },
  { table: 'todo', owner: 'session_id', columns: ['position', 'content', 'status', 'priority'] },
];
