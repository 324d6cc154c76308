import type { AuditItem, TextRange } from '../../shared/audit.ts';

export interface Stretch {
  readonly start: number;
  readonly text: string;
  /** Those whose evidence it is, in the report's order: losses first. */
  readonly items: readonly AuditItem[];
  readonly isStrong: boolean;
  readonly isCode: boolean;
}

interface Span extends TextRange {
  /** What is left without the markup. */
  readonly words: TextRange;
}

// Evidence is given by offsets into the source, so only Markdown that can be drawn in place is.
const STRONG = /^#{1,6} (.+)|(?<![\w/*])\*\*([^\s*/][^*\n]*)\*\*/dgm;
const CODE = /^```.*\n([\s\S]*?)^``` *$\n?|`([^`\n]+)`/dgm;

function covers({ start, end }: TextRange, offset: number): boolean {
  return start <= offset && offset < end;
}

function spansOf(summary: string, pattern: RegExp): Span[] {
  return [...summary.matchAll(pattern)].map(({ 0: whole, index, indices }) => {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [index, index];
    return { start: index, end: index + whole.length, words: { start, end } };
  });
}

/** Cuts a summary wherever evidence, bold text or code starts or ends. Passages can overlap. */
export function stretchesOf(summary: string, items: readonly AuditItem[]): Stretch[] {
  const passages = items.flatMap((item) =>
    item.evidence?.where === 'summary' ? [{ item, ...item.evidence.range }] : [],
  );
  const code = spansOf(summary, CODE);
  const strong = spansOf(summary, STRONG).filter(({ start }) => !code.some((span) => covers(span, start)));
  const ranges = [...passages, ...[...code, ...strong].flatMap((span) => [span, span.words])];
  const cuts = [...new Set([0, ...ranges.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.flatMap((start, at) => {
    const text = summary.slice(start, cuts[at + 1]);
    const [inStrong, inCode] = [strong, code].map((spans) => spans.find((span) => covers(span, start)));
    const isMarkup = [inStrong, inCode].some((span) => span && !covers(span.words, start));
    if (text === '' || isMarkup) return [];
    const found = passages.filter((passage) => covers(passage, start)).map(({ item }) => item);
    return [{ start, text, items: found, isStrong: inStrong !== undefined, isCode: inCode !== undefined }];
  });
}
