import type { Candidate } from '../candidate.ts';
import { code, fenced, firstLines } from '../markdown.ts';
import { callGraph, fullName, type Links, type Located } from './call-graph.ts';
import type { FileInPlay } from './files-in-play.ts';
import type { CodeSymbol } from './outline.ts';

const LONGEST_SKELETON = 600;
const LINKS_SHOWN = 6;

/** A symbol on one line is no longer than its signature. */
export function isFolded(file: FileInPlay, symbol: CodeSymbol): boolean {
  return !file.whole.has(symbol) && symbol.endLine > symbol.startLine;
}

/** The file without the bodies of folded symbols, and without the comments between symbols. */
export function skeletonOf(file: FileInPlay): string {
  const { content } = file;
  const cuts = [
    ...file.comments.map((range) => ({ ...range, left: '' })),
    ...file.symbols
      .filter((symbol) => isFolded(file, symbol))
      .map(({ body }) => ({ ...body, left: content[body.start] === '{' ? '{ … }' : '…' })),
  ].sort((one, other) => one.start - other.start);
  const pieces = cuts.map(({ start, left }, at) => {
    const before = content.slice(cuts[at - 1]?.end, start);
    // A comment takes its indentation and its line with it.
    return left ? before + left : before.replace(/\r?\n?[ \t]*$/, '');
  });
  return (pieces.join('') + content.slice(cuts.at(-1)?.end)).replace(/^\s*\n/, '');
}

export function sourceOf({ content }: Pick<FileInPlay, 'content'>, { startLine, endLine }: CodeSymbol): string {
  return content
    .split('\n')
    .slice(startLine - 1, endLine)
    .join('\n');
}

function indexLine(symbol: CodeSymbol, { calls, calledBy }: Links): string {
  const list = (title: string, linked: readonly Located[]): string => {
    const names = [...new Set(linked.map((one) => one.symbol.name))];
    const more = names.length > LINKS_SHOWN ? ', …' : '';
    return names.length > 0 ? `; ${title}: ${names.slice(0, LINKS_SHOWN).join(', ')}${more}` : '';
  };
  return `- ${code(fullName(symbol))} ${symbol.startLine}-${symbol.endLine}${list('calls', calls)}${list('called-by', calledBy)}`;
}

export function skeletonCandidates(files: readonly FileInPlay[]): Candidate[] {
  const linksOf = callGraph(files);
  return files.map((file) => {
    const { path, language, place, onlyRead } = file;
    const told = (title: string, source: string, indexed: readonly CodeSymbol[]): string => {
      const index = indexed.map((symbol) => indexLine(symbol, linksOf(symbol))).join('\n');
      const listing = source && fenced(firstLines(source, LONGEST_SKELETON), language);
      return [`### ${code(path)}${title}`, listing, index && `Folded, with lines:\n${index}`]
        .filter(Boolean)
        .join('\n\n');
    };
    const folded = file.symbols.filter((symbol) => isFolded(file, symbol));
    const whole = [...file.whole];
    const neighbours = whole.flatMap((symbol) => Object.values(linksOf(symbol)).flat()).map(({ symbol }) => symbol);
    const shorter =
      whole.length > 0
        ? told(
            ': only what changed or failed',
            whole.map((symbol) => sourceOf(file, symbol)).join('\n…\n'),
            folded.filter((symbol) => neighbours.includes(symbol)),
          )
        : folded.length > 0
          ? told(': the index only', '', folded)
          : undefined;
    return {
      category: 'skeleton',
      key: path,
      label: path,
      text: told('', skeletonOf(file), folded),
      shorter,
      place,
      holds: onlyRead ? 0.5 : 1,
    };
  });
}
