import { BATON_CATEGORIES, type BatonCategory } from '../../shared/baton.ts';
import { closingMark, openingMark } from '../../shared/baton-mark.ts';
import { plural } from '../../shared/format.ts';

const GUARDRAILS = '## Failed attempts and guardrails';
const RULES = [GUARDRAILS, "### The user's rules, word for word"] as const;

/** The headings over each category. A received baton is read by them, so they are part of its format. */
export const HEADINGS = {
  opening: ['## Goal', '### The first request'],
  goal: ['## Goal', '### The request in hand'],
  report: ['## Goal', "### The agent's latest report"],
  next: ['## Next step'],
  'cut-off': ['## Next step', '### Cut off: check whether these took effect'],
  rule: RULES,
  'possible-rule': RULES,
  unresolved: [GUARDRAILS, '### Still failing'],
  reverted: [GUARDRAILS, '### Dead ends: do not repeat'],
  task: ['## Plan'],
  decision: ['## Decisions'],
  todo: ['## Open todos'],
  fact: ['## Facts'],
  command: ['## Commands that have worked'],
  summary: ['## Conversation', '### Summary at the last compaction, since overtaken in part'],
  exchange: ['## Conversation', '### Other requests, oldest first'],
  status: ['## Working tree'],
  files: ['## Working tree'],
  diff: ['## Working tree'],
  skeleton: ['## Code in play'],
} as const satisfies Record<BatonCategory, readonly string[]>;

export const CATEGORY_ORDER = Object.keys(BATON_CATEGORIES) as BatonCategory[];
export const RULES_MISSING = 'WARNING: rules are missing.';
const ENDS_EARLY = "The session's last events are missing: its copy ends early.";

/** The parts of a baton that are no items. All are already redacted. */
export interface Frame {
  readonly sessionId: string;
  readonly title: string;
  /** Where the session ran, and how to take over. */
  readonly introduction: string;
  /** What the baton cannot know. */
  readonly caveats: readonly string[];
  /** The session's last events are not known. Unlike a caveat, that is said even where rules are missing. */
  readonly endsEarly?: boolean;
  /** How to get at folded code; said only where a skeleton is included. */
  readonly foldedHint: string;
}

export interface Entry {
  readonly category: BatonCategory;
  readonly text: string;
}

export interface Page {
  /** Each category's in the order in which they are to stand. */
  readonly entries: readonly Entry[];
  readonly noRoom: readonly BatonCategory[];
  readonly switchedOff: readonly BatonCategory[];
  /** A small budget goes to the items, not to the frame. */
  readonly terse: boolean;
}

export function render(frame: Frame, page: Page): string {
  const mark = `${openingMark(frame.sessionId)}.`;
  const missing = page.noRoom.filter((category) => category === 'rule').length;
  const blocks = [
    ...(page.terse ? ['# Baton', mark] : [`# Baton: ${frame.title}`, `${mark} ${frame.introduction}`]),
    ...(missing > 0
      ? [`${RULES_MISSING} ${plural(missing, 'rule')} did not fit; ask the user for a larger baton.`]
      : frame.caveats),
    ...(frame.endsEarly ? [ENDS_EARLY] : []),
    ...bodyOf(frame, page.entries),
    '---',
    [...omissionsOf(page), closingMark(frame.sessionId)].join('\n'),
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function bodyOf(frame: Frame, entries: readonly Entry[]): string[] {
  const written = new Set<string>();
  return CATEGORY_ORDER.flatMap((category) => {
    const texts = entries.filter((entry) => entry.category === category).map(({ text }) => text);
    if (texts.length === 0) return [];
    const headings = leadIn(frame, category).filter((heading) => !written.has(heading));
    for (const heading of headings) written.add(heading);
    return [...headings, texts.join(texts.every((text) => text.startsWith('- ')) ? '\n' : '\n\n')];
  });
}

/** All that is written once before a category's first entry. */
export function leadIn(frame: Frame, category: BatonCategory): readonly string[] {
  return category === 'skeleton' ? [...HEADINGS.skeleton, frame.foldedHint] : HEADINGS[category];
}

function omissionsOf({ noRoom, switchedOff, terse }: Page): string[] {
  const list = (categories: readonly BatonCategory[]): string => {
    if (terse) return plural(categories.length, 'item');
    return CATEGORY_ORDER.flatMap((category) => {
      const count = categories.filter((other) => other === category).length;
      const [one, many] = BATON_CATEGORIES[category];
      return count > 0 ? plural(count, one, many) : [];
    }).join(', ');
  };
  const lacksAttempts = noRoom.includes('unresolved') || noRoom.includes('reverted');
  const among = terse && lacksAttempts && !noRoom.includes('rule') ? ', with failed attempts' : '';
  return [
    ...(noRoom.length > 0 ? [`Left out for room: ${list(noRoom)}${among}.`] : []),
    ...(switchedOff.length > 0 ? [`Left out by the user: ${list(switchedOff)}.`] : []),
  ];
}
