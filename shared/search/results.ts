import type { SessionFilter } from '../session-filter.ts';
import type { Session } from '../sessions.ts';
import type { Progress } from '../status.ts';
import type { EventType, TextField } from '../timeline.ts';
import type { Mark } from './marks.ts';
import type { Term } from './query.ts';

export interface SearchRequest extends SessionFilter {
  readonly query: string;
  /** Only sessions of these very projects exist for this search. Null stands for every project. */
  readonly projects?: readonly string[] | null;
  /** Takes secrets out before snippets are cut: half a token fits no rule. */
  readonly redacts?: boolean;
  /** How many sessions, and how many hits of each. All where not given. */
  readonly limit?: number;
  readonly hitsPerSession?: number;
}

export interface MarkedText {
  readonly text: string;
  readonly marks: readonly Mark[];
}

/** Where a match is. A text that is too long to show whole is named, with the part of it that holds the match. */
export interface MatchPlace {
  readonly seq: number;
  readonly field?: TextField;
  readonly part?: number;
}

export interface SearchHit extends MatchPlace {
  readonly type: EventType;
  readonly isConversation: boolean;
  readonly failed: boolean;
  readonly at: number | null;
  readonly snippet: MarkedText;
}

export interface SessionHits {
  readonly session: Session;
  readonly titleMarks: readonly Mark[];
  /** No one event has all the words. Each hit has some of them. */
  readonly isSpread: boolean;
  /** How many events match, of which `hits` are the best. */
  readonly matches: number;
  readonly hits: readonly SearchHit[];
}

export interface SearchResults {
  /** Best first. */
  readonly sessions: readonly SessionHits[];
  /** How many sessions match, within the limit or not. */
  readonly total: number;
  readonly notes: readonly string[];
  /** Only where the words were found in other forms than those typed: the terms that found them. */
  readonly otherForms?: readonly Term[];
  /** The sessions whose text is searchable. */
  readonly indexed: Progress;
}

export interface FoundInSession {
  readonly places: readonly (MatchPlace & { readonly count: number })[];
  /** Counting stopped here, so there can be more. */
  readonly isCut: boolean;
}

/** A marked text as runs, to be drawn in order. */
export function runsOf({ text, marks }: MarkedText): { text: string; isMarked: boolean }[] {
  const edges = [0, ...marks.flat(), text.length];
  return edges.slice(1).map((end, at) => ({ text: text.slice(edges[at], end), isMarked: at % 2 === 1 }));
}
