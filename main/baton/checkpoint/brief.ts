import type { BatonCategory } from '../../../shared/baton.ts';
import { CHECKPOINT_HEADING } from '../../../shared/baton-mark.ts';
import type { Digest } from '../../../shared/checkpoints.ts';
import { plural } from '../../../shared/format.ts';
import { findHarness } from '../../harnesses/registry.ts';
import type { Handoff } from '../../user/handoffs.ts';
import { bodyOf, type Entry, type Frame, render } from '../layout.ts';
import { code, line, quoted } from '../markdown.ts';
import type { DroppedRules } from './dropped-rules.ts';

/** The order in which entries get room. Within a category the newest goes first. */
const PRIORITY: readonly BatonCategory[] = [
  'goal',
  'next',
  'rule',
  'unresolved',
  'reverted',
  'cut-off',
  'task',
  'possible-rule',
  'todo',
  'decision',
  'files',
  'report',
  'fact',
  'opening',
  'command',
  'exchange',
];

const PARTIAL = 'Only the ends of the transcript had been read, so earlier rules and decisions can be missing.';
const OUTCOMES = { ok: '', failed: ' (failed)', none: ' (no result stored)' };

/** A handoff for another session. It is a baton, so the relay links the two and carries its rules on. */
export function handoffBrief({ sessionId, harness, title, savedAt, note, digest }: Handoff, limit: number): string {
  const when = new Date(savedAt).toISOString().slice(0, 16).replace('T', ' ');
  const introduction = [
    `A session of ${findHarness(harness)?.name ?? harness} in this folder handed its work over at ${when} UTC.`,
    "Keep the user's rules, do not repeat the dead ends, and go on from the next step, unless the user now asks for something else.",
    `This is a record picked by heuristics: check it before you rely on it. \`carryover baton ${sessionId}\` has more.`,
  ].join(' ');
  const caveats = digest.isPartial ? [PARTIAL] : [];
  const frame = { sessionId, title, introduction, caveats, endsEarly: digest.endsEarly, foldedHint: '' };
  return withinLimit(entriesOf(digest, note), limit, (entries, left) =>
    render(frame, { entries, noRoom: left.map(({ category }) => category), switchedOff: [], terse: false }),
  );
}

const NO_FRAME: Frame = { sessionId: '', title: '', introduction: '', caveats: [], foldedHint: '' };

/** A session's own checkpoint. It has no baton's marks, since nothing changes hands. */
export function ownBrief(digest: Digest, note: string | null, dropped: DroppedRules, limit: number): string {
  const all = entriesOf(digest, note).filter(({ category }) => category !== 'summary');
  const isDropped = ({ category, text }: Entry): boolean => category === 'rule' && dropped.texts.has(text);
  const fate = dropped.areKnown ? 'dropped or changed' : 'may have dropped';
  const draw = (entries: readonly Entry[], left: readonly Entry[]): string => {
    const rules = entries.filter(isDropped).map(({ text }) => text);
    const rulesLeft = left.filter(({ category }) => category === 'rule').length;
    return [
      ...(rules.length > 0 ? [`# Rules that the compaction ${fate}: they still apply`, rules.join('\n')] : []),
      CHECKPOINT_HEADING,
      ...(digest.isPartial ? [PARTIAL] : []),
      ...bodyOf(
        NO_FRAME,
        entries.filter((entry) => !isDropped(entry)),
      ),
      ...(left.length > 0
        ? [`Left out for room: ${plural(left.length, 'item')}, with ${plural(rulesLeft, 'rule')}.`]
        : []),
    ].join('\n\n');
  };
  return withinLimit(all, limit, draw, isDropped);
}

export interface Offer {
  readonly sessionId: string;
  readonly title: string;
}

export function offerLine(offers: readonly Offer[]): string {
  const named = offers.map(({ sessionId, title }) => `${code(line(title, 60))} (${sessionId})`);
  return `Carryover: other sessions have open work in this project, and may still be running. Take none of it up unless the user asks; then \`carryover baton ID\` gives its state: ${named.join(', ')}.`;
}

function entriesOf({ entries, checkpoint: { files, calls } }: Digest, note: string | null): Entry[] {
  const list = (title: string, items: readonly string[]): Entry[] =>
    items.length > 0 ? [{ category: 'files', text: [title, ...items.map((item) => `- ${item}`)].join('\n') }] : [];
  const told = calls.map(
    ({ name, subject, outcome }) => `${name}${subject && ` ${code(subject)}`}${OUTCOMES[outcome]}`,
  );
  return [
    ...entries,
    ...(note ? [{ category: 'next' as const, text: `The note left with the handoff:\n${quoted(note)}` }] : []),
    ...list('Latest tool calls, oldest first:', told),
    ...list('Files edited:', files.map(code)),
  ];
}

/** The text with as many whole entries as `limit` characters hold. */
function withinLimit(
  all: readonly Entry[],
  limit: number,
  draw: (entries: readonly Entry[], left: readonly Entry[]) => string,
  goesFirst: (entry: Entry) => boolean = () => false,
): string {
  const rank = (entry: Entry): number =>
    goesFirst(entry) ? -1 : PRIORITY.includes(entry.category) ? PRIORITY.indexOf(entry.category) : PRIORITY.length;
  const chosen = new Set<Entry>();
  const drawChosen = (): string =>
    draw(
      all.filter((entry) => chosen.has(entry)),
      all.filter((entry) => !chosen.has(entry)),
    );
  const whole = draw(all, []);
  if (whole.length <= limit) return whole;
  const ranked = all.toReversed().sort((one, other) => rank(one) - rank(other));
  let room = limit - drawChosen().length;
  for (const entry of ranked) {
    if (entry.text.length + 2 > room) continue;
    chosen.add(entry);
    room -= entry.text.length + 2;
  }
  // That sum leaves the headings out.
  let text = drawChosen();
  for (const entry of [...chosen].reverse()) {
    if (text.length <= limit) break;
    chosen.delete(entry);
    text = drawChosen();
  }
  return text;
}
