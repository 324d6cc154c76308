import type { Marks } from '../../../shared/audit.ts';
import type { BatonCategory } from '../../../shared/baton.ts';
import type { Checkpoint, Digest, DigestEntry } from '../../../shared/checkpoints.ts';
import { type HistoryEvent, isFailure } from '../../../shared/events.ts';
import { mapStrings } from '../../../shared/json.ts';
import { relativeTo } from '../../../shared/text.ts';
import { createHider, type Hider, labelledSecrets } from '../../analysis/redaction/known-secrets.ts';
import type { Candidate } from '../candidate.ts';
import { historyCandidates } from '../contents/all.ts';
import { readStated, statedText } from '../contents/stated-text.ts';
import { isSlight } from '../contents/turns.ts';
import { render } from '../layout.ts';
import { flat, line, safe } from '../markdown.ts';
import { type Reading, readingOf } from '../reading.ts';
import { activityOf, pathsEditedBy } from './activity.ts';
import { rulesSpokenOf } from './spoken-of.ts';

export interface DigestSource {
  readonly sessionId: string;
  readonly cwd: string | null;
  readonly marks: Marks;
  readonly events: readonly HistoryEvent[];
  /** Stands for all that came before `events`. The two may overlap. */
  readonly earlier?: Digest | null;
  readonly isPartial?: boolean;
  /** For the secrets of the whole session, where `events` are only a part of it. */
  readonly hide?: Hider;
}

const MOST = { calls: 5, files: 40, exchanges: 4, ofCategory: 40, labelCharacters: 10_000, pathCharacters: 300 };

/** Reading an item again takes about half a millisecond, and a session can have thousands of rules. */
const MOST_REPLAYED = 60;
const STATED: readonly BatonCategory[] = ['rule', 'possible-rule', 'decision', 'todo', 'fact'];

/** Earlier entries come in as a baton that the session received, so later words can end its rules and todos. */
function readingAfter({ sessionId, cwd, marks, events }: DigestSource, entries: readonly DigestEntry[]): Reading {
  const frame = { sessionId, title: '', introduction: '', caveats: [], foldedHint: '' };
  const text = render(frame, { entries, noRoom: [], switchedOff: [], terse: true });
  const baton: HistoryEvent = { kind: 'prompt', text, at: null, sessionId, key: '', seq: -1, copies: 1, records: [] };
  return readingOf(entries.length > 0 ? [baton, ...events] : events, { cwd, marks, lookUp: () => undefined });
}

export function digestOf(source: DigestSource): Digest {
  const hide = source.hide ?? createHider(labelledSecrets(source.events));
  // A value can be named as a secret long after it was first said.
  const earlier = (source.earlier?.entries ?? []).map((entry) => hiddenEntry(entry, hide));
  const stated = earlier.filter(({ category }) => STATED.includes(category));
  // The oldest rules stand as they are, but for those that a new prompt may lift.
  const standing = new Set(stated.slice(0, -MOST_REPLAYED).filter(({ category }) => category === 'rule'));
  for (const rule of rulesSpokenOf([...standing], source.events)) standing.delete(rule);
  const reading = readingAfter(
    source,
    earlier.filter((entry) => !standing.has(entry)),
  );
  const candidates = newest(historyCandidates(reading));
  const gists = new Map<string, string | undefined>([
    ...earlier.map(({ text, gist }) => [text, gist] as const),
    ...reading.items
      .filter(({ kind, text, gist }) => kind === 'constraint' && gist !== text)
      .map((item) => [safe(hide(`- ${flat(statedText(item))}`)), safe(hide(item.gist))] as const),
  ]);
  const fresh = candidates
    .map(({ category, text }) => ({ category, text: safe(hide(text)) }))
    .map((entry) => ({ ...entry, gist: gists.get(entry.text) }));
  const said = new Set(fresh.map(({ text }) => text));
  const entries = [...[...standing].filter(({ text }) => !said.has(text)), ...fresh];
  // What was said before keeps its first time, since undoing a repetition does not take it back.
  const times = new Map([
    ...fresh.map(({ text }, at) => [text, candidates[at]?.place?.at] as const),
    ...earlier.map(({ text }, at) => [text, source.earlier?.saidAt?.[at]] as const),
  ]);
  const checkpoint = mapStrings(checkpointOf(source, reading, candidates), hide);
  return {
    checkpoint,
    editedAt: firstEditTimes(source, checkpoint.files, hide),
    entries,
    saidAt: entries.map(({ text }) => times.get(text) ?? null),
    isPartial: source.isPartial ?? source.earlier?.isPartial ?? false,
  };
}

function firstEditTimes(
  { events, earlier, cwd }: DigestSource,
  files: readonly string[],
  hide: Hider,
): (number | null)[] {
  const byPath = new Map<string, number | null>();
  for (const event of events) {
    if (event.abandoned || isFailure(event)) continue;
    for (const path of pathsEditedBy(event, cwd)) if (!byPath.has(path)) byPath.set(path, event.at);
  }
  const times = new Map([
    ...Array.from(byPath, ([path, at]) => [hide(line(path, MOST.pathCharacters)), at] as const),
    ...(earlier?.checkpoint.files ?? []).map((path, at) => [hide(path), earlier?.editedAt?.[at]] as const),
  ]);
  return files.map((path) => times.get(path) ?? null);
}

function hiddenEntry({ category, text, gist }: DigestEntry, hide: Hider): DigestEntry {
  return { category, text: hide(text), gist: gist && hide(gist) };
}

/** Every rule, and the latest of all else. */
function newest(all: readonly Candidate[]): Candidate[] {
  const distinct = [...new Map(all.map((one) => [`${one.category} ${one.text}`, one])).values()];
  const room = new Map<BatonCategory, number>([
    ['rule', Number.POSITIVE_INFINITY],
    ['exchange', MOST.exchanges],
  ]);
  const fits = ({ category }: Candidate): boolean => {
    const left = room.get(category) ?? MOST.ofCategory;
    room.set(category, left - 1);
    return left > 0;
  };
  return distinct.reverse().filter(fits).reverse();
}

/** A checkpoint's goal stands alone, where a request such as "And the expiry?" would say nothing. */
function goalOf(request: string | undefined, opening: string | undefined): string | null {
  if (!request) return null;
  return opening && isSlight(request) ? `${opening} Now: ${request}` : request;
}

/** On one line, a fence would be taken for the end of an inline span. */
function withoutFences(text: string): string {
  return text.replace(/^ *```.*\n([\s\S]*?)\n *``` *$/gm, (_block, code: string) => `\`${code.replaceAll('`', "'")}\``);
}

function checkpointOf(source: DigestSource, reading: Reading, candidates: readonly Candidate[]): Checkpoint {
  const earlier = source.earlier?.checkpoint;
  // Under "Decided", a guess would read as a fact.
  const shown = candidates.filter(({ category, label }) => category !== 'decision' || !readStated(label).inferred);
  const labels = (wanted: BatonCategory, limit = 300): string[] =>
    shown
      .filter(({ category }) => category === wanted)
      .map(({ label }) => line(withoutFences(label.slice(0, MOST.labelCharacters)), limit));
  const calls = reading.history
    .flatMap((event) => (event.kind === 'tool' ? event.tool : []))
    .slice(-MOST.calls)
    .map(({ name, command, path, subject, outcome }) => ({
      name: line(name, 60),
      subject: line(command ?? (path && relativeTo(source.cwd, path)) ?? subject ?? '', 160),
      outcome,
    }));
  const files = reading.work.files.slice(-MOST.files).map(({ path }) => line(path, MOST.pathCharacters));
  const { promptedAt, activeAt } = activityOf(source.events);
  return {
    goal: goalOf(labels('goal', 600)[0], labels('opening')[0]),
    nextSteps: labels('next'),
    calls: calls.length > 0 ? calls : (earlier?.calls ?? []),
    decisions: labels('decision'),
    todos: labels('todo'),
    files: [...new Set([...(earlier?.files ?? []), ...files])].slice(-MOST.files),
    promptedAt: promptedAt ?? earlier?.promptedAt ?? null,
    activeAt: activeAt ?? earlier?.activeAt ?? null,
  };
}
