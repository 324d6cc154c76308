/** Edits of JSON with comments that undo each other byte for byte. The library's own move comments, or lose them. */
import { createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser';

function nodeAt(text: string, path: JSONPath): Node {
  const root = parseTree(text.replace(/^\ufeff/, ' '), [], { allowTrailingComma: true });
  const node = root && findNodeAtLocation(root, path);
  if (!node) throw new Error(`There is no value at ${path.join('.')}`);
  return node;
}

function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function spliced(text: string, from: number, to: number, insert = ''): string {
  return text.slice(0, from) + insert + text.slice(to);
}

/** Adds a last item to the array at `path`, or with `key` a last property to the object there. */
export function withAdded(text: string, path: JSONPath, value: unknown, key?: string): string {
  const container = nodeAt(text, path);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const lineStart = (text.includes('\r\n') ? '\r\n' : '\n') + indent.repeat(path.length);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const item = `\n${label}${JSON.stringify(value, null, indent)}`.replaceAll('\n', lineStart + indent);
  const close = container.offset + container.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  const last = container.children?.at(-1);
  if (!last) return spliced(text, end, end, end === close ? item + lineStart : item);
  if (commaAfter(text, last) !== undefined) return spliced(text, end, end, `${item},`);
  const lastEnd = last.offset + last.length;
  return spliced(spliced(text, end, end, item), lastEnd, lastEnd, ',');
}

/** Takes out the item or property at `path`. Comments around it stay. */
export function without(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const [ownComma, earlierComma] = [commaAfter(text, node), previous && commaAfter(text, previous)];
  const rest = ownComma === undefined ? text : spliced(text, ownComma, ownComma + 1);
  const [before, after] = [rest.slice(0, node.offset), rest.slice(node.offset + node.length)];
  if (siblings.length === 1 && before.trimEnd().length - 1 === node.parent?.offset && /^\s*[\]}]/.test(after)) {
    return before.trimEnd() + after.trimStart();
  }
  // The line break before it can be what ends a comment.
  const endsComment = /\/\/[^\n"]*$/.test(before.trimEnd()) && !/^[ \t]*\r?\n/.test(after);
  const cut = (endsComment ? before : before.trimEnd()) + after;
  return ownComma === undefined && earlierComma !== undefined ? spliced(cut, earlierComma, earlierComma + 1) : cut;
}

export function holdsComment(text: string, path: JSONPath): boolean {
  const { offset, length } = nodeAt(text, path);
  return /\/[/*]/.test(text.slice(offset, offset + length).replace(/"(?:[^"\\\n]|\\.)*"/g, ''));
}
