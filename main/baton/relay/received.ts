import type { StatedKind } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import type { Received } from '../../analysis/durable/carried.ts';
import { readStated } from '../contents/stated-text.ts';
import { giverOf } from './handovers.ts';
import { parseBaton } from './parse.ts';

/**
 * What the batons in an event state. The first session is not asked for what the text lacks, since a compaction cannot
 * lose what never arrived.
 */
export function receivedIn(event: HistoryEvent): Received | undefined {
  const fromBaton = giverOf(event);
  if (!fromBaton) return undefined;
  const { stated, remainder } = parseBaton(event.text, fromBaton);
  const carried = (Object.keys(stated) as StatedKind[]).flatMap((kind) =>
    stated[kind].map((line) => ({ ...readStated(line), kind, fromBaton })),
  );
  const further = remainder.length < event.text.length ? receivedIn({ ...event, text: remainder }) : undefined;
  return { carried: [...carried, ...(further?.carried ?? [])], remainder: further?.remainder ?? remainder };
}
