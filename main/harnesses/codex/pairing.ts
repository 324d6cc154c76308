/**
 * Every message is written twice, once for the model and once for display, in either order. A copy is only ever tied
 * to one from the other side that still lacks its twin, so a prompt that was typed twice stays two prompts.
 */
import { amendEvent, type Line } from './line.ts';
import { pushBounded, type State, type Unpaired } from './state.ts';

const UNPAIRED_KEPT = 32;

export type Statement = Omit<Unpaired, 'key'>;

export function takeTwin(state: State, statement: Statement): Unpaired | undefined {
  const candidates = state.unpaired.filter(({ kind, side }) => kind === statement.kind && side !== statement.side);
  const twin =
    candidates.find(({ id }) => id !== undefined && id === statement.id) ??
    candidates.find(({ digest }) => digest === statement.digest) ??
    candidates.find((candidate) => candidate.key === state.latest && followsAsUsual(candidate, statement));
  if (twin) state.unpaired = state.unpaired.filter((other) => other !== twin);
  return twin;
}

export function awaitTwin(state: State, unpaired: Unpaired): void {
  pushBounded(state.unpaired, unpaired, UNPAIRED_KEPT);
}

/** The time for display copies of the user's messages has passed: one that got none was not typed after all. */
export function settleGuesses(line: Line): void {
  const { state } = line;
  if (!state.unpaired.some(({ kind }) => kind === 'prompt')) return;
  for (const { key, guess } of state.unpaired) {
    if (guess !== 'typed' || !state.showsPrompts) continue;
    amendEvent(line, key, ({ text, at, ordinal }) => ({
      kind: 'context',
      label: 'Injected context',
      text,
      at,
      ordinal,
    }));
    state.prompts = state.prompts.filter((prompt) => prompt.key !== key);
  }
  state.unpaired = state.unpaired.filter(({ kind }) => kind !== 'prompt');
}

/** The display copy can differ in its text, as when it leaves out citations. Then only the order ties the two. */
function followsAsUsual(first: Unpaired, second: Statement): boolean {
  if (first.kind === 'prompt') return first.side === 'model' && first.guess !== 'injected';
  return first.kind === 'reply' && first.side === 'display' && (first.id === undefined || second.id === undefined);
}
