import { posix, win32 } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import type { Hider } from '../analysis/redaction/known-secrets.ts';
import { redact } from '../analysis/redaction/redact.ts';
import { sha256 } from '../baton/ledger.ts';
import { fullName } from '../baton/skeleton/call-graph.ts';
import { sourceOf } from '../baton/skeleton/fold.ts';
import { languageOf } from '../baton/skeleton/languages.ts';
import { outlineOf } from '../baton/skeleton/outline.ts';
import { readProjectFile } from '../baton/tree/project-files.ts';
import { cleanLine } from './answer.ts';
import type { CheckedFile, CheckedLedger, CheckedSymbol } from './saved-ledger.ts';

type Code = Pick<CheckedSymbol, 'name' | 'startLine' | 'endLine' | 'code'>;

interface CurrentFile {
  readonly isUnchanged: boolean;
  readonly symbols: readonly Code[];
}

export interface Wanted {
  readonly file: CheckedFile;
  readonly symbol: CheckedSymbol;
  readonly calledBy?: string;
}

export function staysInside(path: string): boolean {
  return !posix.isAbsolute(path) && win32.parse(path).root === '' && !path.split(/[\\/]/).includes('..');
}

/** A method answers to its own name as well as to `Owner.name`. No names stand for all that were folded. */
export function symbolsNamed(file: CheckedFile, names: readonly string[]): Wanted[] {
  const named = (name: string): CheckedSymbol[] => {
    const exact = file.symbols.filter((symbol) => symbol.name === name);
    const found = exact.length > 0 ? exact : file.symbols.filter((symbol) => symbol.name.endsWith(`.${name}`));
    if (found.length > 0) return found;
    const known = file.symbols.map((symbol) => symbol.name).join(', ');
    throw new UserError(`The ledger has no symbol "${name}" in ${file.path}. It has: ${known || 'none'}.`);
  };
  const symbols = names.length > 0 ? names.flatMap(named) : file.symbols.filter(({ folded }) => folded);
  return [...new Set(symbols)].map((symbol) => ({ file, symbol }));
}

/** One hop, each symbol once, and only within the ledger. */
export function withCallees(ledger: CheckedLedger, callers: readonly Wanted[]): Wanted[] {
  const all = new Map(callers.map((wanted) => [wanted.symbol, wanted]));
  for (const { symbol: caller } of callers) {
    for (const { path, name, startLine } of caller.calls) {
      const file = ledger.files.find((listed) => listed.path === path && staysInside(path));
      const symbol = file?.symbols.find((listed) => listed.name === name && listed.startLine === startLine);
      if (file && symbol && !all.has(symbol)) all.set(symbol, { file, symbol, calledBy: caller.name });
    }
  }
  return [...all.values()];
}

/** Only what parses as a function leaves a file, so a forged ledger cannot fetch a `.env` by line numbers. */
async function readCurrent(folder: string, listed: CheckedFile): Promise<CurrentFile | undefined> {
  const file = readProjectFile(folder, listed.path);
  const language = file && languageOf(file.path);
  if (!language) return undefined;
  const { symbols } = await outlineOf(file.content, language);
  return {
    isUnchanged: sha256(file.content) === listed.sha256,
    symbols: symbols.map((symbol) => ({ ...symbol, name: fullName(symbol), code: sourceOf(file, symbol) })),
  };
}

/** A section for each symbol. Each file is read once. */
export async function unfold(folder: string, wanted: readonly Wanted[], hide: Hider): Promise<string[]> {
  const current = new Map<CheckedFile, CurrentFile | undefined>();
  for (const { file } of wanted) if (!current.has(file)) current.set(file, await readCurrent(folder, file));
  return wanted.map((one) => {
    const caller = one.calledBy ? `, called by ${cleanLine(one.calledBy, 160)}` : '';
    const heading = `## ${cleanLine(one.symbol.name, 160)} in ${cleanLine(one.file.path, 300)}${caller}`;
    return [heading, ...versionsOf(one, current.get(one.file), hide)].join('\n\n');
  });
}

function versionsOf({ file, symbol }: Wanted, current: CurrentFile | undefined, hide: Hider): string[] {
  const redacted = (code: string): string => redact(hide(code)).text;
  const listing = (label: string, { startLine, endLine, code }: Code): string => {
    const longestRun = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
    const fence = '`'.repeat(longestRun + 1);
    const language = languageOf(file.path)?.name ?? '';
    return `${label}, lines ${startLine}-${endLine}:\n${fence}${language}\n${redacted(code)}\n${fence}`;
  };
  const snapshot = listing('Snapshot from the baton', symbol);
  if (!current) return [snapshot, 'Current: the file is gone, or is not a source file inside the project.'];
  const namesakes = current.symbols.filter(({ name }) => name === symbol.name);
  // The file is believed, and not the ledger's copy of it.
  const inPlace = current.isUnchanged && namesakes.find(({ startLine }) => startLine === symbol.startLine);
  if (inPlace) return [listing('Unchanged since the baton', inPlace)];
  const same = namesakes.find(({ code }) => redacted(code) === symbol.code);
  if (same) return [listing('The file has changed, but the snapshot and the current code are the same', same)];
  if (namesakes.length === 0) return [snapshot, 'Current: the file has changed, and no longer has this symbol.'];
  return [snapshot, ...namesakes.map((now) => listing('Current, changed since the baton', now))];
}
