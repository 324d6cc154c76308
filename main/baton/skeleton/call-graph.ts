import type { FileInPlay } from './files-in-play.ts';
import type { CodeSymbol } from './outline.ts';

export interface Located {
  readonly file: FileInPlay;
  readonly symbol: CodeSymbol;
}

export interface Links {
  readonly calls: readonly Located[];
  readonly calledBy: readonly Located[];
}

/** Who calls whom among the files in play, by name alone. A name in the caller's own file hides those elsewhere. */
export function callGraph(files: readonly FileInPlay[]): (symbol: CodeSymbol) => Links {
  const all = files.flatMap((file) => file.symbols.map((symbol) => ({ file, symbol })));
  const named = new Map<string, Located[]>();
  for (const one of all) named.set(one.symbol.name, [...(named.get(one.symbol.name) ?? []), one]);
  const links = new Map(all.map(({ symbol }) => [symbol, { calls: [] as Located[], calledBy: [] as Located[] }]));
  for (const caller of all) {
    for (const name of caller.symbol.calledNames) {
      const namesakes = named.get(name) ?? [];
      const near = namesakes.filter(({ file }) => file === caller.file);
      for (const callee of (near.length > 0 ? near : namesakes).filter((one) => one !== caller)) {
        links.get(caller.symbol)?.calls.push(callee);
        links.get(callee.symbol)?.calledBy.push(caller);
      }
    }
  }
  return (symbol) => links.get(symbol) ?? { calls: [], calledBy: [] };
}

export function fullName({ owner, name }: CodeSymbol): string {
  return owner ? `${owner}.${name}` : name;
}
