import { toJson } from '../../../shared/json.ts';
import type { ExportedEvent, ExportHead, ExportWriter } from './document.ts';

/** Goes up only when a field changes its meaning or goes. */
const FORMAT_VERSION = 1;

function head({ session, redactedSecrets, anonymised }: ExportHead): string {
  const { id, harness, nativeId, parentId, relation, title, cwd, branch, models, startedAt, updatedAt } = session;
  const facts = { id, harness, nativeId, parentId, relation, title, cwd, branch, models, startedAt, updatedAt };
  const fields = {
    format: 'carryover-session',
    version: FORMAT_VERSION,
    redactedSecrets,
    anonymised,
    session: { ...facts, sourceGone: session.sourceGone, copyEndsEarly: session.copyEndsEarly },
    usage: session.usage,
    cost: session.cost,
  };
  return `${toJson(fields).slice(0, -1)},"events":[`;
}

function event({ seq, at, ...body }: ExportedEvent): string {
  const compaction = body.kind === 'compaction' ? { ...body.compaction, kept: undefined } : undefined;
  const time = at === null ? null : new Date(at).toISOString();
  return `${seq > 0 ? ',' : ''}\n${toJson({ seq, at: time, ...body, compaction })}`;
}

export const jsonWriter: ExportWriter = { holdsImages: true, head, event, end: '\n]}\n' };
