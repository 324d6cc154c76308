import { asCount, asObject, asString, type JsonObject } from '../../../shared/json.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import { timeOf } from './messages.ts';

export function factsOf(id: string, row: JsonObject, parentRow: JsonObject, profile: string | undefined): SessionFacts {
  const parent = parentOf(row, parentRow);
  const model = asString(row.model);
  const resumed = parent?.relation === 'subagent' ? parent.key : id;
  return {
    nativeId: id,
    title: asString(row.title),
    cwd: asString(row.cwd),
    projectPath: asString(row.git_repo_root) || undefined,
    branch: asString(row.git_branch),
    models: model ? [model] : undefined,
    formatVersion: asCount(row.schema_version)?.toString(),
    openedAt: timeOf(row.started_at ?? row.session_start) ?? undefined,
    updatedAt: timeOf(row.last_updated) ?? undefined,
    parent,
    base: parent?.relation === 'continuation' ? { beforeOrdinal: null } : undefined,
    contextTokens: asCount(asObject(asObject(row.model_config)._usage_anchor).prompt_tokens),
    resumeHandle: profile ? `${profile}/${resumed}` : resumed,
  };
}

/** `parent_session_id` has four meanings. A continuation inherits markers, so one counts only if it names the parent. */
function parentOf(row: JsonObject, parentRow: JsonObject): SessionFacts['parent'] {
  const key = asString(row.parent_session_id);
  const config = asObject(row.model_config);
  if (!key || config._reset_from === key) return undefined;
  if (config._delegate_from === key) return { key, relation: 'subagent' };
  if (config._branched_from === key) return { key, relation: 'fork' };
  // Its parent can have ended in any way after it started a subagent.
  if (row.source === 'subagent' && parentRow.source !== 'subagent') return { key, relation: 'subagent' };
  if (parentRow.end_reason === 'branched') return { key, relation: 'fork' };
  // Hermes deletes old sessions. A link of a chain whose parent has gone must still be listed.
  const continues = parentRow.end_reason === 'compression' || parentRow.id === undefined;
  return { key, relation: continues ? 'continuation' : 'subagent' };
}
