import { batonOriginOf } from '../../../shared/baton-mark.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { type ParsedBaton, parseBaton } from './parse.ts';

/** A baton that a session received. */
export interface Handover {
  readonly origin: string;
  readonly baton: ParsedBaton;
  /** The event that brought it, as it stands in the history without batons. */
  readonly event: HistoryEvent;
}

/** The whole baton of a session as it stood at a time; undefined when the session is gone. */
export type OriginLookup = (origin: string, until: number | null) => string | undefined;

/** The session whose baton an event brings. An agent that prints its own session's baton has received nothing. */
export function giverOf(event: HistoryEvent): string | undefined {
  const origin = batonOriginOf(event);
  return origin === event.sessionId && event.kind === 'tool' ? undefined : origin;
}

/**
 * Takes received batons out of a history, so that their text is not read as the user's own words. What was handed
 * over counts; the first session is asked only where that text is incomplete, as when a store keeps no tool output.
 */
export function separateHandovers(
  events: readonly HistoryEvent[],
  lookUp: OriginLookup,
): { history: HistoryEvent[]; handovers: Handover[] } {
  const found: Handover[] = [];
  const history = events.map((original) => {
    const origin = giverOf(original);
    if (!origin) return original;
    const baton = parseBaton(original.text, origin);
    const event = { ...original, text: baton.remainder };
    found.push({ origin, baton, event });
    return event;
  });
  const handovers = found
    .filter((handover, at) => !isRedundant(handover, found.slice(0, at), found))
    .map((handover) => {
      const whole = handover.baton.isWhole ? undefined : lookUp(handover.origin, handover.event.at);
      return whole ? { ...handover, baton: parseBaton(whole, handover.origin) } : handover;
    });
  return { history, handovers };
}

/** A pointer to a baton that was then read, or a baton that was read a second time. */
function isRedundant({ origin, baton }: Handover, earlier: readonly Handover[], all: readonly Handover[]): boolean {
  const content = ({ remainder: _around, ...parsed }: ParsedBaton): string => JSON.stringify(parsed);
  if (!baton.isWhole && all.some((other) => other.origin === origin && other.baton.isWhole)) return true;
  return earlier.some((other) => other.origin === origin && content(other.baton) === content(baton));
}
