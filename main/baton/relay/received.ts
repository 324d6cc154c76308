import type { StatedKind } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import type { Carried, Received } from '../../analysis/durable/carried.ts';
import { readStated } from '../contents/stated-text.ts';
import { giverOf } from './handovers.ts';
import { type ParsedBaton, parseBaton } from './parse.ts';

export function carriedIn({ stated }: ParsedBaton, fromBaton: string): Carried[] {
  return (Object.keys(stated) as StatedKind[]).flatMap((kind) =>
    stated[kind].map((line) => ({ ...readStated(line), kind, fromBaton })),
  );
}

/**
 * What the batons in an event state. The first session is not asked for what the text lacks, since a compaction cannot
 * lose what never arrived.
 */
export function receivedIn(event: HistoryEvent): Received | undefined {
  const fromBaton = giverOf(event);
  if (!fromBaton) return undefined;
  const baton = parseBaton(event.text, fromBaton);
  const [carried, remainder] = [carriedIn(baton, fromBaton), baton.remainder];
  const further = remainder.length < event.text.length ? receivedIn({ ...event, text: remainder }) : undefined;
  return { carried: [...carried, ...(further?.carried ?? [])], remainder: further?.remainder ?? remainder };
}
