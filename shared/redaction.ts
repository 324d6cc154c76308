/** A secret in a text, by UTF-16 offsets; `end` is exclusive. */
export interface Secret {
  readonly start: number;
  readonly end: number;
  /** The issuer, such as `github`, or the form, such as `password`. */
  readonly kind: string;
}

export interface Redacted {
  readonly text: string;
  /** Where they stood in the original, in order and apart. */
  readonly secrets: readonly Secret[];
}

export function redactionMark(kind: string): string {
  return `[REDACTED:${kind}]`;
}

/** Stands for one character of a secret while the window is masked. Unlike `*` or `•`, programs seldom print it. */
export const MASK = '∙';

export function holdsMask(text: string): boolean {
  return text.includes(MASK.repeat(4));
}
