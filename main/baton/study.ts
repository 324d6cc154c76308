import type { Marks } from '../../shared/audit.ts';
import type { BatonReceipt } from '../../shared/baton.ts';
import type { HistoryEvent } from '../../shared/events.ts';
import type { Session } from '../../shared/sessions.ts';
import { createHider, type Hider, labelledSecrets } from '../analysis/redaction/known-secrets.ts';
import { historyCandidates } from './contents/all.ts';
import { frameOf } from './frame.ts';
import { render } from './layout.ts';
import { type Reading, readingOf } from './reading.ts';
import { type Scored, score } from './salience.ts';
import { ANY_AGENT } from './targets.ts';
import { estimateHistory } from './tokens.ts';

export interface SessionHistory {
  readonly session: Session;
  readonly history: readonly HistoryEvent[];
  readonly marks: Marks;
}

export interface StudySource extends SessionHistory {
  /** Finds the session that a received baton came from. */
  find(sessionId: string): SessionHistory | undefined;
}

/** All of a baton that follows from the history alone, whatever the budget, the target and the working tree. */
export interface Study {
  readonly reading: Reading;
  readonly items: readonly Scored[];
  readonly size: BatonReceipt['session'];
  /** Takes out what the history shows to be a secret. */
  readonly hide: Hider;
}

export function studyOf(source: StudySource): Study {
  const histories = [source.history];
  const find = (origin: string): SessionHistory | undefined => {
    const found = source.find(origin);
    if (found) histories.push(found.history);
    return found;
  };
  const reading = read({ ...source, find }, [source.session.id]);
  const hide = createHider(labelledSecrets(histories.flat()));
  const items = score(historyCandidates(reading), reading, hide);
  return { reading, items, size: estimateHistory(source.history), hide };
}

/** `visited` ends the walk where two sessions have handed batons to each other. */
function read(source: StudySource, visited: readonly string[]): Reading {
  const lookUp = (origin: string, until: number | null): string | undefined => {
    const found = visited.includes(origin) ? undefined : source.find(origin);
    if (!found) return undefined;
    const history = found.history.filter(({ at }) => at === null || until === null || at <= until);
    const reading = read({ ...source, ...found, history }, [...visited, origin]);
    const page = { entries: historyCandidates(reading), noRoom: [], switchedOff: [], terse: true };
    return render(frameOf(found.session, reading, ANY_AGENT), page);
  };
  return readingOf(source.history, { cwd: source.session.cwd, marks: source.marks, lookUp });
}
