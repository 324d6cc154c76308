/** What a page lays out without a pause that a person would notice. */
const PART_CHARACTERS = 100_000;

/** Parts meet at a line's end where one is near, and never inside a character. */
function partStart(text: string, part: number): number {
  const at = part * PART_CHARACTERS;
  if (at === 0 || at >= text.length) return Math.min(at, text.length);
  const near = at - PART_CHARACTERS / 50;
  const lineEnd = text.slice(near, at).lastIndexOf('\n');
  if (lineEnd >= 0) return near + lineEnd + 1;
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at;
}

export function countParts(text: string): number {
  return Math.max(1, Math.ceil(text.length / PART_CHARACTERS));
}

export function partOf(text: string, part: number): string {
  return text.slice(partStart(text, part), partStart(text, part + 1));
}
