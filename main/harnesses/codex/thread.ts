/** A thread as a whole: who it is, where it comes from, and what rewinds have undone. */
import { asCount, asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { Output } from '../decoder.ts';
import { pageIdOf } from './discover.ts';
import { keyAtOrdinal, type Line } from './line.ts';
import type { State } from './state.ts';
import { noteCarriedTotal } from './usage.ts';

const PAGE_MISSING = 'This file goes on from an earlier file of the same session, which is missing or cut short.';

/** The header's id outranks the file name's, unless the real header is lost and this one is a parent's copy. */
export function openThread(state: State, header: JsonObject, ref: RecordRef, out: Output): void {
  const id = asString(header.id);
  if (id && ref.line === 1) state.thread = id;
  state.opened = true;
  out.session(state.thread).describe({ nativeId: state.thread });
}

/** Gives the line's ordinal, unless it fails to rise, which would make two events share a key. */
export function trackPage(state: State, part: string, ordinal: number | undefined): number | undefined {
  if (ordinal === undefined) return undefined;
  const page = state.pages.at(-1);
  if (page?.part !== part)
    state.pages.push({ part, id: pageIdOf(part), firstOrdinal: ordinal, endOrdinal: ordinal + 1 });
  else if (ordinal < page.endOrdinal) return undefined;
  else page.endOrdinal = ordinal + 1;
  return ordinal;
}

export function readSessionMeta(line: Line, meta: JsonObject): void {
  const { state } = line;
  if (meta.base_instructions || meta.instructions) line.out.instructions(line.ref);
  // Any other header is a copy of an ancestor's.
  if (meta.id !== state.thread) return;
  const baseEnd = asCount(asObject(meta.history_base).end_ordinal_exclusive);
  const lacksPage = baseEnd !== undefined && lacksEarlierPage(line, meta, baseEnd);
  if (lacksPage) line.out.problem(PAGE_MISSING, line.ref);
  if (state.pages.length > 1 && baseEnd !== undefined) rewindTo(line, baseEnd);
  else if (state.latest === undefined) describeThread(line, meta, baseEnd, lacksPage);
}

/** A page after a rewind points at what the thread's earlier pages hold, as a fork's first page points at its parent. */
function lacksEarlierPage({ state }: Line, meta: JsonObject, baseEnd: number): boolean {
  const earlier = state.pages.slice(0, -1);
  if (earlier.length > 0) return earlier.every(({ endOrdinal }) => endOrdinal < baseEnd);
  return baseEnd > 0 && asObject(meta.history_base).thread_id === state.thread;
}

export function readTitle(state: State, entry: JsonObject): void {
  const title = asString(entry.thread_name)?.trim();
  if (!title || (entry.thread_id ?? state.thread) !== state.thread) return;
  state.title = title;
}

/** The rewind of a legacy file, where a turn is a prompt with all that follows it. */
export function readRollback({ state, session }: Line, event: JsonObject): void {
  const turns = asCount(event.num_turns);
  const [first] = turns ? state.prompts.splice(-turns) : [];
  if (!first) return;
  session.setAbandoned(true, first.key);
  noteCarriedTotal(state.usage, 'rewind');
}

function describeThread(line: Line, meta: JsonObject, baseEnd: number | undefined, lacksPage: boolean): void {
  const { state } = line;
  const parent = parentOf(meta);
  const copiesParent = typeof meta.forked_from_id === 'string' && baseEnd === undefined;
  state.cwd = asString(meta.cwd);
  state.title ??= reviewerTitle(asObject(meta.source).subagent);
  state.ownFromOrdinal = asCount(meta.subagent_history_start_ordinal);
  state.baseOrdinal = parent || lacksPage ? baseEnd : undefined;
  if (state.baseOrdinal !== undefined) line.out.expectNoEvents();
  if (copiesParent) state.copying = 'between-turns';
  if (baseEnd !== undefined) noteCarriedTotal(state.usage, parent ? 'fork' : 'rewind');
  else state.usage.totalIncludesCopies = parent?.relation === 'fork';
  line.session.describe({
    cwd: state.cwd,
    branch: asString(asObject(meta.git).branch),
    harnessVersion: asString(meta.cli_version),
    openedAt: asTime(meta.timestamp) ?? line.at ?? undefined,
    parent,
    base: state.baseOrdinal === undefined ? undefined : { beforeOrdinal: state.baseOrdinal },
    // Turn ids show where the copy ends. Where there are none, the keys that it shares with the parent do.
    sharesKeys: (copiesParent && line.ordinal === undefined) || undefined,
  });
}

/** A subagent can have `forked_from_id` as well, and is no fork for that. */
function parentOf(meta: JsonObject): SessionFacts['parent'] {
  const { subagent } = asObject(meta.source);
  const spawn = asObject(asObject(subagent).thread_spawn);
  const key = asString(spawn.parent_thread_id ?? (subagent ? meta.parent_thread_id : undefined) ?? meta.forked_from_id);
  return key ? { key, relation: subagent ? 'subagent' : 'fork' } : undefined;
}

/** An internal reviewer's first prompt is Codex's own boilerplate, which makes a poor title. */
function reviewerTitle(subagent: unknown): string | undefined {
  if (subagent === 'review') return 'Code review';
  return asObject(subagent).other === 'guardian' ? 'Approval review' : undefined;
}

/** A new page goes on from `ordinal`, which undoes the earlier pages' lines from there on. */
function rewindTo(line: Line, ordinal: number): void {
  const { state, session } = line;
  const first = firstEventFrom(line, ordinal);
  if (first) session.setAbandoned(true, first);
  for (const page of state.pages.slice(0, -1)) page.endOrdinal = Math.min(page.endOrdinal, ordinal);
  state.prompts = state.prompts.filter(({ key }) => (session.get(key)?.ordinal ?? 0) < ordinal);
  noteCarriedTotal(state.usage, 'rewind');
  if (state.baseOrdinal !== undefined && ordinal < state.baseOrdinal) {
    state.baseOrdinal = ordinal;
    session.describe({ base: { beforeOrdinal: ordinal } });
  }
}

/** Far more than the lines between the start of a turn and its first event, and a bound on a damaged ordinal. */
const LINES_PROBED = 1000;

function firstEventFrom({ state, session }: Line, from: number): string | undefined {
  for (const page of state.pages.slice(0, -1)) {
    const start = Math.max(from, page.firstOrdinal);
    for (let ordinal = start; ordinal < Math.min(page.endOrdinal, start + LINES_PROBED); ordinal++) {
      const key = keyAtOrdinal(page, ordinal);
      if (session.get(key)) return key;
    }
  }
  return undefined;
}
