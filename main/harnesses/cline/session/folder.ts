/** A session folder, as CLI 3 and extension 4 write it: a manifest, a messages file per agent, and a compaction file. */
import { asArray, asCount, asNumber, asObject, asString, asTime, type JsonObject } from '../../../../shared/json.ts';
import type { SessionFacts } from '../../../../shared/sessions.ts';
import { baseName } from '../../../../shared/text.ts';
import type { SourceRecord } from '../../../stores/source.ts';
import { textOf } from '../../common/content-blocks.ts';
import { type Output, within } from '../../decoder.ts';
import { COMPACTION, MESSAGES } from '../discover.ts';
import { SESSION_ID } from '../roots.ts';
import { type Child, MessageReader, type Stored } from './messages.ts';
import { tokensOf } from './tokens.ts';

/** `id` is the folder's name, and is absent for a messages file that was sent alone. */
export function readSessionFolder(documents: readonly SourceRecord[], id: string | undefined, out: Output): void {
  const named = (ending: string): SourceRecord | undefined =>
    documents.find(({ ref }) => baseName(ref.part) === id + ending);
  const lead = id === undefined ? documents[0] : named(MESSAGES);
  const leadKey = id ?? asString(asObject(lead?.value).sessionId) ?? '';
  const manifest = named('.json');
  const facts = manifestFacts(asObject(manifest?.value));
  const agents = documents.filter((document) => document !== lead && document.ref.part.endsWith(MESSAGES));
  const keyOf = ({ value, ref }: SourceRecord): string =>
    asString(asObject(value).sessionId) ?? `${leadKey}__${baseName(ref.part).slice(0, -MESSAGES.length)}`;
  const openings = agents.map((agent) => ({ key: keyOf(agent), first: messagesIn(agent)[0]?.message }));
  const children: Child[] = openings
    .sort((a, b) => (asTime(a.first?.ts) ?? 0) - (asTime(b.first?.ts) ?? 0))
    .map(({ key, first }) => ({ key, task: textOf(first?.content) }));

  if (lead) {
    const session = out.session(leadKey);
    const metadata = asObject(asObject(manifest?.value).metadata);
    const reader = new MessageReader(session, out, children, asTime(asObject(metadata.fork).forkedAt));
    session.describe(ancestryFacts(lead, leadKey));
    session.describe({ ...facts, nativeId: leadKey });
    readAgent(lead, named(COMPACTION), reader, leadKey, out);
    if (manifest) tieManifest(manifest, reader.firstPrompt, leadKey, out);
  }
  for (const agent of agents) {
    const key = keyOf(agent);
    const parent = asString(asObject(asObject(agent.value).origin).parentThreadId) ?? leadKey;
    const { cwd, branch } = facts;
    const session = out.session(key);
    session.describe({
      nativeId: key,
      cwd,
      branch,
      parent: { key: parent, relation: 'subagent' },
      resumeHandle: leadKey,
    });
    readAgent(agent, undefined, new MessageReader(session, out, children, null), key, out);
  }
}

function messagesIn({ value, ref }: SourceRecord): Stored[] {
  const [list, pointer] = Array.isArray(value) ? [value, ''] : [asArray(asObject(value).messages), '/messages'];
  return list.map((message, index) => ({
    message: asObject(message),
    ref: within(ref, `${pointer}/${index}`, message),
  }));
}

function readAgent(
  document: SourceRecord,
  compaction: SourceRecord | undefined,
  reader: MessageReader,
  key: string,
  out: Output,
): void {
  const { origin, version, system_prompt: systemPrompt, messages: stated } = asObject(document.value);
  const messages = messagesIn(document);
  const harnessVersion = asString(asObject(origin).version);
  out.session(key).describe({ harnessVersion, formatVersion: asCount(version)?.toString() });
  if (systemPrompt) out.instructions(within(document.ref, '/system_prompt', systemPrompt));
  if (Array.isArray(stated) && stated.length === 0) out.expectNoEvents();

  // The messages file has no trace of a compaction. The other file says how many of its messages were replaced.
  const { source_message_count: count, source_last_message_key: lastKey, updated_at } = asObject(compaction?.value);
  const last = messages.findIndex(({ message }) => `id:${String(message.id)}` === lastKey);
  const cut = last >= 0 ? last + 1 : (asCount(count) ?? messages.length);
  for (const stored of messages.slice(0, cut)) reader.read(stored);
  if (compaction) reader.readCompaction(messagesIn(compaction), asTime(updated_at), compaction.ref);
  for (const stored of messages.slice(cut)) reader.read(stored);
}

/** Enough to find a fork's parent without its manifest: copies keep their ids, and a session's id begins with its time. */
function ancestryFacts({ value }: SourceRecord, key: string): SessionFacts {
  const { id, ts } = asObject(asArray(asObject(value).messages ?? value)[0]);
  return {
    sharesKeys: true,
    lineage: typeof id === 'string' ? `${id} ${asTime(ts)}` : undefined,
    openedAt: SESSION_ID.test(key) ? Number.parseInt(key, 10) : undefined,
  };
}

function manifestFacts(manifest: JsonObject): SessionFacts {
  const metadata = asObject(manifest.metadata);
  const [title, prompt, model] = [metadata.title, manifest.prompt, manifest.model].map(asString);
  const parent = asString(asObject(metadata.fork).forkedFromSessionId ?? metadata.restoredFromSessionId);
  const tokens = tokensOf(metadata.usage);
  // A cost of 0 can mean a model without a price.
  const costUsd = asNumber(asObject(metadata.usage).totalCost) || undefined;
  return {
    // Unless it was renamed, the title is the first prompt, cut in mid-word.
    title: title && prompt?.includes(`>${title}`) ? undefined : title,
    cwd: asString(manifest.cwd),
    branch: asString(asObject(metadata.git).branch),
    models: model ? [model] : undefined,
    openedAt: asTime(manifest.started_at) ?? undefined,
    statedTotal: tokens ? { tokens, costUsd, includesInherited: true } : undefined,
    parent: parent ? { key: parent, relation: 'fork' } : undefined,
  };
}

function tieManifest({ value, ref }: SourceRecord, firstPrompt: string | undefined, key: string, out: Output): void {
  const { prompt, metadata } = asObject(value);
  const { systemPrompt } = asObject(metadata);
  if (systemPrompt) out.instructions(within(ref, '/metadata/systemPrompt', systemPrompt));
  if (prompt && firstPrompt) out.session(key).copy(firstPrompt, within(ref, '/prompt', prompt));
}
