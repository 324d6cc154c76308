import { asCount, asObject, asObjects, asString, asStrings, asTime, type JsonObject } from '../../../shared/json.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { SourceRecord } from '../../stores/source.ts';
import type { Decoder, Output } from '../decoder.ts';
import { Blobs } from './blobs.ts';
import { BLOB_PREFIX, META_ROW } from './layout.ts';
import { rootEntries, rootFacts } from './root.ts';
import { type Entry, emit } from './timeline.ts';
import { withTranscript } from './transcript.ts';
import { modelName } from './user-text.ts';

const UNTITLED = 'New Agent';

/** A chat's records, held until all are there: its rows point at one another in no useful order. */
export interface ChatRecords {
  readonly hints: Readonly<Record<string, string>>;
  readonly rows: Map<string, SourceRecord>;
  readonly transcript: SourceRecord[];
  /** The CLI's `meta.json`. */
  sidecar: JsonObject;
}

export function chatDecoder(settle: (chat: ChatRecords, out: Output) => void): Decoder<ChatRecords> {
  return {
    resumable: false,
    start: (hints) => ({ hints, rows: new Map(), transcript: [], sidecar: {} }),
    record(chat: ChatRecords, record: SourceRecord): void {
      if (record.ref.row !== undefined) chat.rows.set(record.ref.row, record);
      else if (record.ref.line !== undefined) chat.transcript.push(record);
      else chat.sidecar = asObject(record.value);
    },
    settle,
  };
}

export function subagentOf(parent: unknown): SessionFacts['parent'] {
  return typeof parent === 'string' && parent !== '' ? { key: parent, relation: 'subagent' } : undefined;
}

export const decoder = chatDecoder(({ hints, rows, transcript, sidecar }, out) => {
  const metaRow = rows.get(META_ROW);
  const meta = asObject(metaRow?.value);
  if (metaRow && typeof meta.undecodable === 'string') out.problem(meta.undecodable, metaRow.ref);
  const blobs = new Blobs(rows, BLOB_PREFIX, out, metaRow?.ref);
  const root = blobs.get(meta.latestRootBlobId)?.value ?? {};
  const id = asString(meta.agentId) || (hints.chat ?? '');
  const session = out.session(id);
  const timeline = withTranscript(rootEntries(root, blobs, out), transcript, session, out);
  // A chat that was opened and left has a store too.
  if (metaRow || sidecar.hasConversation === false) out.expectNoEvents();

  const named = timeline.some(({ draft }) => 'model' in draft && draft.model);
  const lastModel = named ? undefined : modelName(meta.lastUsedModel);
  const facts = rootFacts(root);
  session.describe({
    ...facts,
    nativeId: id,
    title: asStrings([meta.name, sidecar.title]).find((title) => title !== '' && title !== UNTITLED),
    cwd: asString(sidecar.cwd) || facts.cwd || hints.folder,
    models: lastModel ? [lastModel] : undefined,
    openedAt: asTime(meta.createdAt ?? sidecar.createdAtMs) ?? undefined,
    updatedAt: asTime(sidecar.updatedAtMs) ?? undefined,
    formatVersion: asCount(sidecar.schemaVersion)?.toString(),
    parent: subagentOf(asObject(meta.subagentInfo).parentAgentId ?? hints.parent),
    resumeHandle: asString(asObject(meta.subagentInfo).rootParentAgentId),
  });
  emit(timeline, session);
  emitInlineSubagents(root, id, timeline, blobs, out);
});

/** Some builds keep a subagent's state inside its parent's. One that also has a store is still listed once. */
function emitInlineSubagents(
  root: JsonObject,
  parent: string,
  timeline: readonly Entry[],
  blobs: Blobs,
  out: Output,
): void {
  const started = new Set(timeline.map(({ draft }) => draft.kind === 'tool' && draft.tool.childKey));
  for (const { id, state } of asObjects(root.subagents)) {
    if (typeof id !== 'string' || !started.has(id) || id === parent) continue;
    const childRoot = asObject(asObject(state).root);
    const session = out.session(id);
    session.describe(rootFacts(root));
    session.describe({ ...rootFacts(childRoot), nativeId: id, parent: subagentOf(parent) });
    emit(rootEntries(childRoot, blobs, out), session);
  }
}
