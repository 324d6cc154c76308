/** The whole history of a root as the model saw it: each archive's messages, then the root's own. */
import { asCount, asString, asStrings, type JsonObject } from '../../../shared/json.ts';
import type { Output } from '../decoder.ts';
import type { Blob, Blobs } from './blobs.ts';
import { isSummary, MessageReader } from './messages.ts';
import { compactionEntry, type Entry } from './timeline.ts';

/** What the model had from one compaction to the next. */
interface Window {
  readonly messages: readonly Blob[];
  /** The archive of the compaction that opened it. */
  readonly opener: Blob | undefined;
  /** How many messages it had at first, where that is stated. */
  readonly openingLength?: number;
}

export function historyEntries(root: JsonObject, blobs: Blobs, out: Output): Entry[] {
  const all = (ids: unknown): Blob[] => asStrings(ids).flatMap((id) => blobs.get(id) ?? []);
  const archives = all(root.archives ?? [root.olderArchive]);
  const windows: Window[] = [...archives.map(({ value }) => value), root].map((holder, position) => ({
    messages: all(holder.messages),
    opener: archives[position - 1],
    openingLength: holder === root ? asCount(root.messagesAtCompaction) : undefined,
  }));
  const reader = new MessageReader(out);
  const entries = windows.flatMap((window) => windowEntries(window, reader, blobs, out));
  return withStandingContextFirst(entries, windows.at(-1)?.messages ?? []);
}

/** The summary stands before the tail that was kept, but the compaction happened after it. */
function windowEntries(window: Window, reader: MessageReader, blobs: Blobs, out: Output): Entry[] {
  const { messages, opener, openingLength } = window;
  const groups = messages.map(({ value, ref }) => reader.read(value, ref));
  const summaryAt = messages.findIndex(({ value }) => isSummary(value));
  const summary = groups[summaryAt]?.splice(0)[0];
  const compaction = opener ? archived(opener, summary, reader, blobs) : summary;
  if (!compaction) return groups.flat();
  if (summary && summary.ref.row !== compaction.copies[0]?.row && opener) out.repetition(summary.ref);
  const spokenAt = groups.findIndex((group) => group.some(({ draft }) => draft.kind !== 'context'));
  const tailAt = summaryAt >= 0 ? summaryAt + 1 : spokenAt >= 0 ? spokenAt : groups.length;
  const end = Math.max(tailAt, openingLength ?? tailAt + (asCount(opener?.value.tailLength) ?? 0));
  const before = groups.slice(0, end).flat();
  compaction.kept = before.filter(({ draft }) => draft.kind !== 'context');
  return [...before, compaction, ...groups.slice(end).flat()];
}

function archived(archive: Blob, inWindow: Entry | undefined, reader: MessageReader, blobs: Blobs): Entry {
  const message = blobs.get(archive.value.summaryMessage);
  const sent = message ? reader.read(message.value, message.ref)[0] : inWindow;
  const entry = compactionEntry(asString(archive.value.summary) || (sent?.draft.text ?? ''), null, archive.ref);
  if (sent) entry.copies.push(sent.ref);
  return entry;
}

/** The rules and user info that open the root were there from the start, and are shown once. */
function withStandingContextFirst(entries: readonly Entry[], current: readonly Blob[]): Entry[] {
  const opening = current.findIndex(({ value }) => value.role !== 'system');
  const row = current[opening]?.ref.row;
  const standing = entries.filter(({ ref }) => ref.row === row);
  if (!standing.every(({ draft }) => draft.kind === 'context')) return [...entries];
  const once = new Map(standing.map((entry) => [entry.draft.text, entry]));
  return [...once.values(), ...entries.filter(({ ref }) => ref.row !== row)];
}
