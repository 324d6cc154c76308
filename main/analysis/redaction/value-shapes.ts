const STAND_IN =
  /^(?:[$%<{[(*…]|\.{3}|(.)\1+$)|^(?:your|my|example|dummy|fake|test)[_-]|^(?:pass(?:word)?|secret|token|true|false|null|none|undefined)$/i;

export function isLiteral(value: string): boolean {
  return !STAND_IN.test(value);
}

/** Mixes letters and digits, as names in code seldom do. */
export function looksRandom(value: string): boolean {
  return isLiteral(value) && (value.match(/\d+/g)?.length ?? 0) >= 2 && /[a-z]/i.test(value);
}
