import type { SessionEvent } from '../../../shared/events.ts';
import { formatCount, plural } from '../../../shared/format.ts';
import type { TotalCheck } from '../../../shared/session-usage.ts';
import type { Recoverable } from '../../../shared/store.ts';
import { describeVerdict } from '../../../shared/usage-wording.ts';
import type { Part } from '../../stores/source.ts';
import type { IndexedSession } from '../query/sessions.ts';
import type { Holding } from './holdings.ts';

type Answer = Omit<Recoverable, 'name'>;
type Marks = Record<
  'events' | 'repeated' | 'untimed' | 'prompts' | 'answers' | 'resultless' | 'unreadSummaries',
  number
>;

interface Evidence {
  readonly session: IndexedSession;
  readonly holding: Holding;
  readonly events: Iterable<SessionEvent>;
  readonly check: TotalCheck;
}

/** Judged from this session's own files, not from what its harness usually writes. */
export function whatIsRecoverable({ session, holding, events, check }: Evidence): Recoverable[] {
  const marks = countMarks(events);
  const { formatVersion } = session.facts;
  return [
    { name: 'The whole conversation', ...wholeness(session, holding, marks) },
    {
      name: 'Each event once',
      ...(marks.repeated > 0
        ? no(`${formatCount(marks.repeated)} of ${plural(marks.events, 'event')} repeated`)
        : yes('None is repeated')),
    },
    { name: 'Token counts', ...tokenCounts(check) },
    {
      name: 'A total to check',
      ...(check.stated
        ? { answer: check.verdict === 'partial' ? 'partly' : 'yes', detail: `Stated: ${describeVerdict(check)}` }
        : no('None is stated')),
    },
    { name: 'Opens with standard tools', ...openness(holding.source.parts[0]) },
    { name: 'A stated format version', ...(formatVersion ? yes(`Version ${formatVersion}`) : no('None is stated')) },
    { name: 'A time on every event', ...times(marks) },
  ];
}

function yes(detail: string): Answer {
  return { answer: 'yes', detail };
}

function partly(detail: string): Answer {
  return { answer: 'partly', detail };
}

function no(detail: string): Answer {
  return { answer: 'no', detail };
}

function countMarks(events: Iterable<SessionEvent>): Marks {
  const marks = { events: 0, repeated: 0, untimed: 0, prompts: 0, answers: 0, resultless: 0, unreadSummaries: 0 };
  for (const event of events) {
    marks.events++;
    if (event.copies > 1) marks.repeated++;
    if (event.at === null) marks.untimed++;
    if (event.kind === 'prompt') marks.prompts++;
    if (event.kind === 'reply' || event.kind === 'tool') marks.answers++;
    if (event.kind === 'tool' && event.tool.outcome === 'none' && !event.text) marks.resultless++;
    if (event.kind === 'compaction' && ['encrypted', 'unstored'].includes(event.compaction.summary))
      marks.unreadSummaries++;
  }
  return marks;
}

function wholeness({ facts, parentId, relation }: IndexedSession, { report }: Holding, marks: Marks): Answer {
  if (marks.prompts + marks.answers === 0) return no('No prompt or reply is stored');
  const gaps = [
    marks.prompts === 0 && !relation && 'no prompt',
    marks.answers === 0 && 'no reply',
    marks.resultless > 0 && `${plural(marks.resultless, 'tool call')} without a result`,
    marks.unreadSummaries > 0 && plural(marks.unreadSummaries, 'unreadable summary', 'unreadable summaries'),
    facts.base && !parentId && 'a beginning in a session that is gone',
    report.problems.length > 0 && 'parts that could not be read',
    report.unknown.length > 0 && 'records of unknown types',
  ].filter(Boolean);
  return gaps.length > 0 ? partly(`It has ${gaps.join(', ')}`) : yes('No gap was found');
}

function tokenCounts({ verdict, reasons }: TotalCheck): Answer {
  if (verdict === 'no-tokens') return no('None are recorded');
  return verdict === 'partial' ? partly(reasons[0] ?? '') : yes('By request');
}

function openness(part: Part | undefined): Answer {
  if (!part || part.format === 'opaque') return no('A binary file');
  if (part.format === 'rows')
    return /\.jsonl?$/.test(part.path) ? yes('JSON') : partly('Rows of a database, which need a client');
  if (part.format !== 'excerpt' && part.compression) return partly(`After decompressing ${part.compression}`);
  return yes(
    { jsonl: 'JSON Lines', excerpt: 'JSON Lines', json: 'JSON', lines: 'Plain text', text: 'Plain text' }[part.format],
  );
}

function times({ events, untimed }: Marks): Answer {
  if (untimed === events) return no('No event has one');
  return untimed > 0
    ? partly(`${formatCount(untimed)} of ${plural(events, 'event')} without`)
    : yes('Every event has one');
}
