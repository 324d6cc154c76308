/** The columns that we read. Hermes adds columns without notice, and some that are left out can hold keys. */
import { columnsOf } from '../../stores/foreign-database.ts';
import type { Database } from '../../stores/sqlite.ts';

const COUNTS = `api_call_count input_tokens output_tokens cache_read_tokens cache_write_tokens reasoning_tokens
  estimated_cost_usd actual_cost_usd cost_status billing_provider billing_mode`;

const WANTED = {
  sessions: `id source model model_config parent_session_id started_at ended_at end_reason title message_count
    tool_call_count cwd git_branch git_repo_root archived hidden rewind_count system_prompt_hash last_activity_at ${COUNTS}`,
  messages: `id role content timestamp tool_calls tool_call_id tool_name finish_reason reasoning reasoning_content
    codex_message_items active compacted _compressed_summary api_content display_kind message_uid`,
  session_model_usage: `session_id model task ${COUNTS}`,
};

export type SqlRow = Record<string, unknown>;

/** A select list of the wanted columns that this database has. Empty where it lacks the table. */
export function columnList(db: Database, table: keyof typeof WANTED): string {
  const present = columnsOf(db, table);
  return WANTED[table]
    .split(/\s+/)
    .filter((name) => present.has(name))
    .join(', ');
}

export function isHermesDatabase(db: Database): boolean {
  const [sessions, messages] = [columnsOf(db, 'sessions'), columnsOf(db, 'messages')];
  return (
    ['id', 'source', 'started_at', 'parent_session_id'].every((name) => sessions.has(name)) &&
    ['id', 'session_id', 'role', 'content', 'tool_call_id', 'timestamp'].every((name) => messages.has(name))
  );
}
