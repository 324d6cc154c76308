/** A list of regular-expression fragments, parted by ", " or line breaks, as one group. */
export function anyOf(list: string): string {
  return `(?:${entriesOf(list).join('|')})`;
}

/** Finds any entry of the list as whole words. For English, after `plainWording`. */
export function cue(list: string): RegExp {
  return new RegExp(`(?<![\\w/.-])${anyOf(list)}(?![\\w/-]|\\.\\w)`);
}

/** Finds any entry of the list at the start of a text. */
export function opening(list: string): RegExp {
  return new RegExp(`^${anyOf(list)}(?![\\w/-]|\\.\\w)`);
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export function entriesOf(list: string): string[] {
  return list
    .split(/, |,?\n/)
    .map((entry) => entry.trim())
    .filter(Boolean);
}
