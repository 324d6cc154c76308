import type { BatonItem } from '../../shared/baton.ts';
import { CATEGORY_ORDER, type Frame, leadIn, render } from './layout.ts';
import type { Form, Scored } from './salience.ts';
import { countTokens } from './tokens.ts';

export interface Choices {
  readonly budget: number;
  readonly off: ReadonlySet<string>;
  readonly on: ReadonlySet<string>;
}

export interface Selection {
  readonly markdown: string;
  readonly tokens: number;
  readonly items: readonly BatonItem[];
  /** The budget that the rules need, where they do not fit this one. */
  readonly budgetNeeded: number | null;
}

/** The full frame is kept only where it and the rules leave this much for the rest. */
const ROOM_FOR_FRAME = 300;
/** An item that has a shorter form takes its whole one only within this share of the budget. */
const LARGEST_SHARE = 0.3;

/** Fills the budget by salience. What comes out is counted as a whole, so the budget holds exactly. */
export function select(frame: Frame, all: readonly Scored[], choices: Choices): Selection {
  const { budget, on } = choices;
  const isOff = ({ id, repeats = [] }: Scored): boolean =>
    choices.off.has(id) || (!on.has(id) && repeats.some((one) => choices.off.has(one)));
  const off = new Set(all.filter(isOff).map(({ id }) => id));
  const wanted = all.filter(({ id }) => !off.has(id));
  const rules = wanted.filter(({ category }) => category === 'rule');
  // In the order of choosing, so that the last is the first to go.
  const chosen = new Map<Scored, Form>(rules.map((rule) => [rule, rule.forms[0]]));
  const draw = (terse: boolean): string =>
    render(frame, {
      entries: wanted.flatMap((item) => {
        const form = chosen.get(item);
        return form ? [{ category: item.category, text: form.text }] : [];
      }),
      noRoom: wanted.filter((item) => !chosen.has(item)).map(({ category }) => category),
      switchedOff: all.filter(({ id }) => off.has(id)).map(({ category }) => category),
      terse,
    });

  const terse = countTokens(draw(false)) + ROOM_FOR_FRAME > budget;
  const withRulesAlone = countTokens(draw(terse));
  const rest = wanted.filter((item) => !chosen.has(item)).reverse();
  // The sort is stable, so of equals the newer comes first.
  rest.sort((one, other) => Number(on.has(other.id)) - Number(on.has(one.id)) || other.salience - one.salience);
  if (withRulesAlone <= budget)
    fill(chosen, rest, frame, { room: budget - withRulesAlone, largest: budget * LARGEST_SHARE, on });

  let markdown = draw(terse);
  let tokens = countTokens(markdown);
  while (tokens > budget && chosen.size > 0) {
    shed(chosen, tokens - budget);
    markdown = draw(terse);
    tokens = countTokens(markdown);
  }
  // The least budget has no room for all warnings at once.
  if (tokens > budget && frame.endsEarly) return select({ ...frame, endsEarly: false }, all, choices);
  if (tokens > budget && frame.caveats.length > 1)
    return select({ ...frame, caveats: frame.caveats.slice(0, -1) }, all, choices);
  const items = CATEGORY_ORDER.flatMap((category) => all.filter((item) => item.category === category)).map((item) =>
    itemOf(item, chosen.get(item), off),
  );
  return { markdown, tokens, items, budgetNeeded: rules.every((rule) => chosen.has(rule)) ? null : withRulesAlone };
}

function fill(
  chosen: Map<Scored, Form>,
  ranked: readonly Scored[],
  frame: Frame,
  limits: { room: number; largest: number; on: ReadonlySet<string> },
): void {
  const written = new Set([...chosen.keys()].flatMap(({ category }) => leadIn(frame, category)));
  let { room } = limits;
  for (const item of ranked) {
    const headings = leadIn(frame, item.category).filter((heading) => !written.has(heading));
    const overhead = headings.reduce((sum, heading) => sum + countTokens(heading) + 1, 1);
    const fitting = item.forms.filter(({ tokens }) => tokens + overhead <= room);
    const form = fitting.find(({ tokens }) => tokens <= limits.largest || limits.on.has(item.id)) ?? fitting.at(-1);
    if (!form) continue;
    chosen.set(item, form);
    room -= form.tokens + overhead;
    for (const heading of headings) written.add(heading);
  }
}

/** Takes out the last chosen. A rule goes only when a count with nothing but rules was still too high. */
function shed(chosen: Map<Scored, Form>, excess: number): void {
  const last = [...chosen].reverse();
  const hasOthers = last[0]?.[0].category !== 'rule';
  let freed = 0;
  for (const [item, form] of last) {
    if (freed >= excess || (hasOthers && item.category === 'rule')) return;
    chosen.delete(item);
    freed += form.tokens + 1;
  }
}

function itemOf(
  { forms, repeats: _repeats, ...item }: Scored,
  form: Form | undefined,
  off: ReadonlySet<string>,
): BatonItem {
  if (form) return { ...item, tokens: form.tokens, state: form === forms[0] ? 'included' : 'shortened' };
  return { ...item, tokens: forms[0].tokens, state: off.has(item.id) ? 'switched-off' : 'no-room' };
}
