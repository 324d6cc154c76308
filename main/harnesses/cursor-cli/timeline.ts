/** Cursor stores each event in up to four forms. The fullest makes the timeline, and the others are woven into it. */
import { diffArrays } from 'diff';
import type { Compaction } from '../../../shared/events.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { baseName } from '../../../shared/text.ts';
import type { EventDraft, Output, RequestDraft, SessionOutput } from '../decoder.ts';

export interface Entry {
  draft: EventDraft;
  readonly ref: RecordRef;
  readonly details: RecordRef[];
  readonly copies: RecordRef[];
  /** Default: the place of its record. */
  key?: string;
  callId?: string;
  /** The same event in the fuller form, once it is found. */
  twin?: Entry;
  /** For a compaction: what was sent again beside the summary. */
  kept?: readonly Entry[];
  /** Applies from this event on. */
  branch?: string;
  requests?: { readonly key: string; readonly request: RequestDraft; readonly ref: RecordRef }[];
}

export function entryOf(draft: EventDraft, ref: RecordRef, callId?: string): Entry {
  return { draft, ref, details: [], copies: [], callId };
}

export function compactionEntry(text: string, at: number | null, ref: RecordRef): Entry {
  const summary = text.trim() === '' ? 'unstored' : 'readable';
  const compaction: Compaction = { trigger: null, tokensBefore: null, tokensAfter: null, summary, kept: {} };
  return entryOf({ kind: 'compaction', text, at, compaction }, ref);
}

function signatureOf({ draft, callId }: Entry, byCallId: boolean): string {
  if (draft.kind !== 'tool') return `${draft.kind} ${draft.text.trim()}`;
  const { action, command, path } = draft.tool;
  return byCallId && callId ? callId : `tool ${action} ${command ?? baseName(path ?? '')}`;
}

/**
 * Finds the twins of `others` in `timeline`. Calls join by id. Text has only its order to go by, so the two sequences
 * are aligned as in a diff, from the end, since it is the start that a form can lack.
 */
export function align(timeline: readonly Entry[], others: readonly Entry[]): void {
  const byCallId = others.some(({ callId }) => callId) && timeline.some(({ callId }) => callId);
  const signed = (entries: readonly Entry[]): (readonly [string, Entry])[] =>
    entries.map((entry) => [signatureOf(entry, byCallId), entry] as const).reverse();
  const [allOurs, allTheirs] = [signed(timeline), signed(others)];
  const [ourLast, theirLast] = [new Map(allOurs), new Map(allTheirs)];
  // What only one side has cannot match, and would make the diff quadratic.
  const ours = allOurs.filter(([signature]) => theirLast.has(signature));
  const theirs = allTheirs.filter(([signature]) => ourLast.has(signature));
  const signatures = (side: typeof ours): string[] => side.map(([signature]) => signature);
  let [ourPosition, theirPosition] = [0, 0];
  for (const { added, removed, count } of diffArrays(signatures(ours), signatures(theirs))) {
    for (const [offset, [signature, entry]] of theirs
      .slice(theirPosition, theirPosition + (removed ? 0 : count))
      .entries()) {
      // Calls made side by side can stand in either order.
      if (added) entry.twin = signature === entry.callId ? ourLast.get(signature) : undefined;
      else entry.twin = ours[ourPosition + offset]?.[1];
    }
    if (!added) ourPosition += count;
    if (!removed) theirPosition += count;
  }
}

/** Ties aligned entries to their twins as copies, and inserts those without a twin that `admit` accepts. */
export function weave(
  timeline: readonly Entry[],
  others: readonly Entry[],
  admit: (entry: Entry, position: number) => boolean,
  out: Output,
): Entry[] {
  const positions = new Map(timeline.map((entry, position) => [entry, position]));
  const inserted = new Map<number, Entry[]>();
  let waiting: Entry[] = [];
  let matchedUpTo = 0;
  let missedPrompt = false;
  for (const [position, entry] of others.entries()) {
    const { twin } = entry;
    if (!twin && admit(entry, position)) waiting.push(entry);
    else if (!twin) {
      missedPrompt ||= entry.draft.kind === 'prompt';
      for (const ref of [entry.ref, ...entry.details]) out.repetition(ref);
    } else {
      absorb(twin, entry, out);
      const twinAt = positions.get(twin) ?? matchedUpTo;
      // A prompt that the two forms word differently still opens its turn.
      const opener = missedPrompt ? timeline.slice(matchedUpTo, twinAt + 1).findLastIndex(isPrompt) : -1;
      const before = opener < 0 ? twinAt : matchedUpTo + opener;
      if (waiting.length > 0) inserted.set(before, [...(inserted.get(before) ?? []), ...waiting]);
      [waiting, matchedUpTo, missedPrompt] = [[], twinAt + 1, false];
    }
  }
  return [...timeline.flatMap((entry, position) => [...(inserted.get(position) ?? []), entry]), ...waiting];
}

export function isPrompt(entry: Entry): boolean {
  return entry.draft.kind === 'prompt';
}

/** A copy can know what the original does not: a reply's model, an image, the text that an edit replaced. */
function absorb(entry: Entry, copy: Entry, out: Output): void {
  const [ours, theirs] = [entry.draft, copy.draft];
  entry.copies.push(copy.ref, ...copy.copies);
  let completes = false;
  if (ours.kind === 'tool' && theirs.kind === 'tool') {
    const [edit, ...more] = ours.tool.edits ?? [];
    const edits = edit && more.length === 0 ? [{ ...theirs.tool.edits?.[0], ...edit }] : ours.tool.edits;
    const stated = Object.entries({ ...ours.tool, edits }).filter(([, value]) => value !== undefined);
    const outcome = ours.tool.outcome === 'none' ? theirs.tool.outcome : ours.tool.outcome;
    const tool = { ...ours.tool, ...theirs.tool, ...Object.fromEntries(stated), outcome };
    entry.draft = { ...ours, text: ours.text || theirs.text, tool };
    completes = ours.text === '';
  } else if (ours.kind === 'reply' || ours.kind === 'reasoning') {
    entry.draft = { ...ours, model: ours.model ?? ('model' in theirs ? theirs.model : undefined) };
  }
  if (!ours.images?.length) entry.draft = { ...entry.draft, images: theirs.images };
  entry.draft = { ...entry.draft, at: ours.at ?? (isPrompt(entry) ? theirs.at : null) };
  for (const ref of copy.details) {
    if (completes) entry.details.push(ref);
    else out.repetition(ref);
  }
}

export function emit(timeline: readonly Entry[], session: SessionOutput): void {
  const uses = new Map<string, number>();
  for (const entry of timeline) {
    const { ref } = entry;
    // Equal messages hash to one blob that is listed twice.
    const place = entry.key ?? `${ref.row ?? ref.line}${ref.pointer ?? ''}`;
    const use = (uses.get(place) ?? 0) + 1;
    uses.set(place, use);
    const key = use === 1 ? place : `${place}#${use}`;
    entry.key = key;
    session.describe({ branch: entry.branch });
    session.add(key, withKept(entry), ref);
    for (const detail of entry.details) session.revise(key, withKept(entry), detail);
    for (const copy of entry.copies) session.copy(key, copy);
    for (const stated of entry.requests ?? []) session.request(stated.key, stated.request, stated.ref);
  }
}

function withKept({ draft, kept = [], ref }: Entry): EventDraft {
  const images = draft.images?.map((image) => ({ in: ref, ...image }));
  if (draft.kind !== 'compaction') return { ...draft, images };
  const found = kept.map((entry) => ({ key: (entry.twin ?? entry).key, text: entry.draft.text }));
  const eventKeys = found.flatMap(({ key }) => key ?? []);
  const texts = found.flatMap(({ key, text }) => (key === undefined && text ? text : []));
  const stated = { ...(eventKeys.length > 0 && { eventKeys }), ...(texts.length > 0 && { texts }) };
  return { ...draft, compaction: { ...draft.compaction, kept: stated } };
}
