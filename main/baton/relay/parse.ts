import type { StatedKind } from '../../../shared/audit.ts';
import type { BatonCategory } from '../../../shared/baton.ts';
import { closingMark, LINE_PREFIX } from '../../../shared/baton-mark.ts';
import { readAttempts, type ToldAttempt } from '../contents/attempt-text.ts';
import { HEADINGS, RULES_MISSING } from '../layout.ts';

/** What a baton's text hands on. It needs nothing of the session that it came from. */
export interface ParsedBaton {
  /** It was read to its end, and lacks no rule or attempt for want of room. */
  readonly isWhole: boolean;
  readonly opening?: string;
  readonly goal?: string;
  readonly next: readonly string[];
  readonly stated: Readonly<Record<StatedKind, readonly string[]>>;
  readonly attempts: readonly ToldAttempt[];
  /** The text around the baton. */
  readonly remainder: string;
}

const LACKS_GUARDRAILS = /^Left out for room: .*(?:unresolved failure|attempt)/;
/** What harnesses, and our own preview of a large event, put where they cut an output. */
const GAP =
  /^…$|^\W*(?:output )?truncated|\btruncated\W*$|\b(?:lines|tokens|characters|chars) (?:truncated|omitted)\b/i;

export function parseBaton(text: string, origin: string): ParsedBaton {
  const all = text.split(/\r?\n/);
  const markAt = all.findIndex((line) => line.includes(`from session ${origin}`));
  const isPrefixed = LINE_PREFIX.test(all[markAt] ?? '');
  const bare = all.map((line) => (isPrefixed ? line.replace(LINE_PREFIX, '') : line).trim());
  const titleAt = bare.findLastIndex((line, at) => at < markAt && at >= markAt - 2 && line.includes('# Baton'));
  const endAt = bare.findIndex((line, at) => at > markAt && line.startsWith(closingMark(origin)));
  const lines = bare.slice(markAt, endAt < 0 ? undefined : endAt);
  const bullets = (category: BatonCategory): string[] =>
    sectionOf(lines, category).flatMap((line) => (/^[-*] /.test(line) ? line.slice(2) : []));
  const quotation = (category: BatonCategory): string | undefined =>
    sectionOf(lines, category)
      .flatMap((line) => (line.startsWith('>') ? line.replace(/^> ?/, '') : []))
      .join('\n') || undefined;
  const before = [...all.slice(0, titleAt < 0 ? markAt : titleAt), bare[titleAt]?.split('# Baton')[0] ?? ''];
  const after = endAt < 0 ? [] : [bare[endAt]?.slice(closingMark(origin).length) ?? '', ...all.slice(endAt + 1)];
  return {
    isWhole:
      endAt >= 0 &&
      !lines.some((line) => line.startsWith(RULES_MISSING) || LACKS_GUARDRAILS.test(line) || GAP.test(line)),
    opening: quotation('opening'),
    goal: quotation('goal'),
    next: bullets('next'),
    stated: {
      constraint: bullets('rule'),
      decision: bullets('decision'),
      todo: bullets('todo'),
      fact: bullets('fact'),
    },
    attempts: readAttempts([...sectionOf(lines, 'reverted'), ...sectionOf(lines, 'unresolved')]),
    // A prompt that only points at a baton's file is the user's own text from start to end.
    remainder: titleAt < 0 && endAt < 0 ? text : [...before, ...after].join('\n').trim(),
  };
}

function sectionOf(lines: readonly string[], category: BatonCategory): string[] {
  // Code and diffs come last, and can hold any line at all.
  const codeAt = lines.findIndex((line) => line === HEADINGS.diff[0] || line === HEADINGS.skeleton[0]);
  const prose = lines.slice(0, codeAt < 0 ? undefined : codeAt);
  const start = prose.indexOf(HEADINGS[category].at(-1) ?? '');
  if (start < 0) return [];
  const end = prose.findIndex((line, at) => at > start && /^(?:#{2,3} |---$)/.test(line));
  return prose.slice(start + 1, end < 0 ? undefined : end);
}
