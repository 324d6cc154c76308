import type { AuditItem, TextRange } from '../../shared/audit.ts';

export interface Stretch {
  readonly start: number;
  readonly text: string;
  /** Those whose evidence it is, in the report's order: losses first. */
  readonly items: readonly AuditItem[];
  readonly isStrong: boolean;
}

/** Headings and bold text. Evidence is given by offsets into the source, so no other Markdown is drawn. */
const STRONG = /^(#{1,6} ).+|(?<![\w/*])\*\*[^\s*/][^*\n]*\*\*/gm;

function covers({ start, end }: TextRange, offset: number): boolean {
  return start <= offset && offset < end;
}

/** Cuts a summary wherever evidence or bold text starts or ends. Passages can overlap. */
export function stretchesOf(summary: string, items: readonly AuditItem[]): Stretch[] {
  const passages = items.flatMap((item) =>
    item.evidence?.where === 'summary' ? [{ item, ...item.evidence.range }] : [],
  );
  const strong = [...summary.matchAll(STRONG)].map(({ 0: whole, 1: hashes, index }) => {
    const end = index + whole.length;
    return {
      start: index,
      end,
      words: hashes ? { start: index + hashes.length, end } : { start: index + 2, end: end - 2 },
    };
  });
  const ranges = [...passages, ...strong, ...strong.map(({ words }) => words)];
  const cuts = [...new Set([0, ...ranges.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.flatMap((start, at) => {
    const text = summary.slice(start, cuts[at + 1]);
    const span = strong.find((range) => covers(range, start));
    if (text === '' || (span && !covers(span.words, start))) return [];
    const found = passages.filter((passage) => covers(passage, start)).map(({ item }) => item);
    return [{ start, text, items: found, isStrong: span !== undefined }];
  });
}
