// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these patterns exist to remove them
const TERMINAL_SEQUENCE = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b\n]*(?:\u0007|\u001b\\)|[ -/]*[0-~])/g;
const CONTROL_CHARACTER = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

/** All that `plainText` takes out. */
export const UNPRINTED = `${TERMINAL_SEQUENCE.source}|${CONTROL_CHARACTER.source}`;

/** Text without anything that a terminal would obey, or that reverses the order in which it reads. */
export function plainText(text: string): string {
  return text.replace(TERMINAL_SEQUENCE, '').replace(CONTROL_CHARACTER, '');
}

/** Plain text on one line, cut at a word where it is longer than `limit`. */
export function oneLine(text: string, limit: number): string {
  const line = plainText(text.trimStart().slice(0, limit * 8))
    .replace(/\s+/g, ' ')
    .trim();
  if (line.length <= limit) return line;
  const cut = line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '');
  const space = cut.lastIndexOf(' ');
  return `${space > limit * 0.7 ? cut.slice(0, space) : cut}…`;
}

/** The last step of a path from any system. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast((step) => step !== '') ?? path;
}

/** The path as seen from the folder, where it lies inside it. */
export function relativeTo(folder: string | null, path: string): string {
  const inside = folder && path.startsWith(folder) && /[\\/]/.test(path.charAt(folder.length));
  return inside ? path.slice(folder.length + 1) : path;
}
