/** Harnesses wrap what they inject in XML-like tags. The content is not escaped, so no XML parser would do. */

/** What the first `<tag>` holds. */
export function tagText(text: string, tag: string): string | undefined {
  const open = text.indexOf(`<${tag}>`);
  if (open < 0) return undefined;
  const start = open + tag.length + 2;
  const end = text.indexOf(`</${tag}>`, start);
  return end < 0 ? undefined : text.slice(start, end);
}

export interface Peeled {
  readonly rest: string;
  readonly spans: readonly { readonly tag: string; readonly text: string }[];
}

/**
 * Takes spans of these tags off the start and the end of a text. One in the middle stays: there it is more likely
 * something that a person quoted or a file holds.
 */
export function peelTags(text: string, tags: readonly string[]): Peeled {
  const leading: { tag: string; text: string }[] = [];
  const trailing: typeof leading = [];
  let rest = text;
  for (;;) {
    const trimmed = rest.trimStart();
    const tag = tags.find((name) => trimmed.startsWith(`<${name}>`));
    const inner = tag === undefined ? undefined : tagText(trimmed, tag);
    if (tag === undefined || inner === undefined) break;
    leading.push({ tag, text: inner.trim() });
    rest = trimmed.slice(inner.length + 2 * tag.length + 5).trimStart();
  }
  for (;;) {
    const trimmed = rest.trimEnd();
    const tag = tags.find((name) => trimmed.endsWith(`</${name}>`));
    const open = tag === undefined ? -1 : trimmed.lastIndexOf(`<${tag}>`);
    if (tag === undefined || open < 0) break;
    trailing.push({ tag, text: trimmed.slice(open + tag.length + 2, -tag.length - 3).trim() });
    rest = trimmed.slice(0, open).trimEnd();
  }
  return { rest, spans: [...leading, ...trailing.reverse()] };
}
