import type { Session } from '../../../shared/sessions.ts';

const MOST = { events: 100_000, eventsTimesCompactions: 2_000_000 };

/** Judging holds a whole history in memory, and goes through it for each compaction. Such a one waits to be asked for. */
export function isTooLongToJudgeUnasked({ events, compactions }: Session): boolean {
  return events > MOST.events || events * compactions > MOST.eventsTimesCompactions;
}
