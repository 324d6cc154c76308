import type { Secret } from '../../../shared/redaction.ts';

export interface FormRule {
  readonly kind: string;
  /** The last group that took part, or else the whole match, is the secret. */
  readonly pattern: RegExp;
  readonly accepts?: (value: string, match: string) => boolean;
}

export function secretsByRules(rules: readonly FormRule[], text: string): Secret[] {
  // `matchAll` copies its pattern, which costs more than searching a short text. Most texts fit no rule.
  return rules
    .filter(({ pattern }) => text.search(pattern) >= 0)
    .flatMap(({ kind, pattern, accepts }) =>
      [...text.matchAll(pattern)].flatMap((match) => {
        const [start, end] = match.indices?.findLast(Boolean) ?? [0, 0];
        return !accepts || accepts(text.slice(start, end), match[0]) ? [{ start, end, kind }] : [];
      }),
    );
}
