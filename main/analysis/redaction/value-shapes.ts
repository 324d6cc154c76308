const STAND_IN =
  /^(?:[$%<{[(*…]|\.{3}|(.)\1+$)|^(?:your|my|example|dummy|fake|test)[_-]|^(?:pass(?:word)?|secret|token|true|false|null|none|undefined)$/i;

export function isLiteral(value: string): boolean {
  return !STAND_IN.test(value);
}

export function isWord(value: string): boolean {
  return /^[\p{L}_-]+$/u.test(value);
}

/** As names in code seldom do. */
export function mixesLettersAndDigits(value: string): boolean {
  return (value.match(/\d+/g)?.length ?? 0) >= 2 && /[a-z]/i.test(value);
}

export function looksRandom(value: string): boolean {
  return isLiteral(value) && mixesLettersAndDigits(value);
}
