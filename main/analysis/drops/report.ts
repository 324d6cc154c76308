import {
  type AuditItem,
  type CompactionReport,
  type DropReport,
  type DurableItem,
  isLost,
  type LostSentence,
  type Marks,
  NO_MARKS,
  type Verdict,
  type WorkDone,
} from '../../../shared/audit.ts';
import { isRule } from '../../../shared/audit-views.ts';
import type { Session } from '../../../shared/sessions.ts';
import { type AnnotatedEvent, ownText } from '../durable/carried.ts';
import { ItemTracker } from '../durable/tracker.ts';
import { itemId, placeOf } from '../identity.ts';
import { betweenSteps } from '../pace.ts';
import { phraseSieve } from '../text/phrases.ts';
import { ownSentences } from '../text/sentences.ts';
import { termsOf } from '../text/terms.ts';
import { bareWords, holdsWords } from '../text/wording.ts';
import { findBreach } from './breaches.ts';
import { Judge } from './judge.ts';
import { lossNote } from './note.ts';
import { withEndedItems } from './since.ts';
import { type StandingItems, standingAtCompactions } from './standing.ts';
import { type CompactionEvent, survivorsOf } from './survivors.ts';

const KIND_ORDER = ['constraint', 'decision', 'todo', 'fact', 'attempt', 'file'];
const VERDICT_RANK = { dropped: 0, altered: 0, unknown: 1, kept: 2 } as const satisfies Record<Verdict, number>;

/**
 * What each compaction of one session kept and lost. Each is judged against all that stood before it, in the
 * sessions that this one continues too, so what an earlier compaction lost is lost again.
 */
export function buildDropReport(
  history: readonly AnnotatedEvent[],
  session: Pick<Session, 'id' | 'cwd'>,
  marks: Marks = NO_MARKS,
): DropReport {
  const said = new ItemTracker(marks);
  const stood = standingAtCompactions(history, session, said);
  const after = history.slice((stood.at(-1)?.position ?? history.length) + 1);
  return withEndedItems(judgeCompactions(history, stood, marks), said, after);
}

export function judgeCompactions(
  history: readonly AnnotatedEvent[],
  stood: readonly StandingItems[],
  marks: Marks,
): DropReport {
  const taken = (events: readonly AnnotatedEvent[]): AnnotatedEvent[] => events.filter(({ abandoned }) => !abandoned);
  const compactions = stood.map(({ event, position, items, work }) => {
    const [before, after] = [taken(history.slice(0, position)), taken(history.slice(position + 1))];
    const judge = new Judge(event, survivorsOf(event, before, after));
    const judged = [...judgeStatements(items, judge, before, after), ...judgeWork(work, judge)];
    const shown = judged.filter(({ id }) => !marks.dismissed.includes(id));
    return reportOf(event, shown, otherSentences(before, shown, judge));
  });
  return { compactions };
}

function judgeStatements(
  items: readonly DurableItem[],
  judge: Judge,
  before: readonly AnnotatedEvent[],
  after: readonly AnnotatedEvent[],
): AuditItem[] {
  return judge.statements(items, before).map(({ item, judgement }) => {
    const { id, kind, text, speaker, place, inferred, marked, fromBaton } = item;
    const breach = kind === 'constraint' && isLost(judgement) ? findBreach(item, after) : null;
    return {
      id,
      kind,
      text,
      speaker,
      place,
      ...judgement,
      ...(inferred && { inferred }),
      ...(marked && { marked }),
      ...(fromBaton && { fromBaton }),
      ...(breach && { breach }),
    };
  });
}

function judgeWork({ attempts, files }: WorkDone, judge: Judge): AuditItem[] {
  const distinct = new Map(attempts.map((attempt) => [attempt.id, attempt]));
  return [
    ...[...distinct.values()].map((attempt): AuditItem => {
      const { id, text, place } = attempt;
      return { id, kind: 'attempt', text, speaker: 'agent', place, ...judge.attempt(attempt) };
    }),
    ...files.map((file): AuditItem => {
      const { path, place } = file;
      return { id: itemId('file', path), kind: 'file', text: path, speaker: 'agent', place, ...judge.file(file) };
    }),
  ];
}

function otherSentences(before: readonly AnnotatedEvent[], items: readonly AuditItem[], judge: Judge): LostSentence[] {
  const itemWords = items.filter(({ speaker }) => speaker === 'user').map(({ text }) => bareWords(text));
  const [allItemWords, itemsIn] = [itemWords.join(' | '), phraseSieve(itemWords)];
  const seen = new Set<string>();
  const isOther = (text: string): boolean => {
    betweenSteps();
    const words = bareWords(text);
    if (seen.has(words) || holdsWords(allItemWords, words)) return false;
    seen.add(words);
    // A sentence stays in the list while it has something to say beyond the items that were cut from it.
    const rest = itemsIn(words).reduce((left, item) => left.replace(item, ''), words);
    return termsOf(rest).size > 0 && !judge.keepsSentence(text);
  };
  return before
    .filter(({ kind }) => kind === 'prompt')
    .flatMap((event) => ownSentences(ownText(event)).map(({ text }) => ({ text, place: placeOf(event) })))
    .filter(({ text }) => isOther(text));
}

function reportOf(
  event: CompactionEvent,
  unsorted: readonly AuditItem[],
  others: readonly LostSentence[],
): CompactionReport {
  const { trigger, tokensBefore, tokensAfter, summary } = event.compaction;
  const items = unsorted.toSorted(
    (a, b) =>
      VERDICT_RANK[a.verdict] - VERDICT_RANK[b.verdict] || KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind),
  );
  const rules = { total: 0, kept: 0, altered: 0, dropped: 0, unknown: 0 };
  for (const { verdict } of items.filter(isRule)) {
    rules.total += 1;
    rules[verdict] += 1;
  }
  return {
    place: placeOf(event),
    trigger,
    tokensBefore,
    tokensAfter,
    summary: summary === 'readable' ? event.text : null,
    summaryState: summary,
    items,
    otherSentences: others,
    rules,
    note: lossNote(items),
  };
}
