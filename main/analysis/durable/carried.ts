import type { DurableItem, StatedKind } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { bareWords } from '../text/wording.ts';
import { optionsPickedIn } from './short-answers.ts';
import { type Statement, statementsOf } from './statements.ts';

/** A rule, decision, todo or fact in a baton's wording, with the session that gave the baton. */
export type Carried = Pick<DurableItem, 'kind' | 'text' | 'inferred'> & { readonly fromBaton: string };

export interface Received {
  readonly carried: readonly Carried[];
  /** The event's text without its batons. */
  readonly remainder: string;
}

/** Batons are parsed a layer above, so an event comes with what was found in it. Its `text` stays whole. */
export type AnnotatedEvent = HistoryEvent & { readonly received?: Received };

/** Under such a title, the extractor takes each entry of a list for an item. */
const LIST_TITLES = {
  constraint: 'Rules',
  decision: 'Decisions',
  todo: 'Todo',
  fact: 'Facts',
} as const satisfies Record<StatedKind, string>;

export function ownText({ received, text }: AnnotatedEvent): string {
  return received?.remainder ?? text;
}

/** A baton does not say which part of an item is its reason. Where the extractor reads it as one point, that tells. */
export function gistOf({ kind, text }: Carried): Pick<Statement, 'gist' | 'reason'> {
  const options = kind === 'decision' && optionsPickedIn(text);
  if (options) return { gist: options };
  const [first] = statementsOf(`${LIST_TITLES[kind]}:\n- ${text}`, 'user', '');
  if (!first || bareWords(first.text) !== bareWords(text)) return { gist: text };
  return { gist: first.gist, ...(first.reason && { reason: first.reason }) };
}
