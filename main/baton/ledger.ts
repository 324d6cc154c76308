import { createHash } from 'node:crypto';
import { type BatonItem, type BatonReceipt, isInBaton } from '../../shared/baton.ts';
import { asObject } from '../../shared/json.ts';
import { redact } from '../analysis/redaction/redact.ts';
import type { BuiltBaton } from './build.ts';
import { candidateId } from './candidate.ts';
import { callGraph, fullName, type Located } from './skeleton/call-graph.ts';
import { isFolded, sourceOf } from './skeleton/fold.ts';

export const LEDGER_FORMAT = 'carryover-ledger';
export const LEDGER_VERSION = 1;

/** Overloads share a name, so the line tells them apart. */
export interface SymbolRef {
  readonly path: string;
  readonly name: string;
  readonly startLine: number;
}

export interface LedgerSymbol {
  /** With its owner, as `Cart.total`. */
  readonly name: string;
  /** From 1, both included. */
  readonly startLine: number;
  readonly endLine: number;
  readonly folded: boolean;
  /** Its lines exactly as they stood, but for redacted secrets. */
  readonly code: string;
  readonly calls: readonly SymbolRef[];
  readonly calledBy: readonly SymbolRef[];
}

export interface LedgerFile {
  /** From the folder that holds `.carryover`, with forward slashes. */
  readonly path: string;
  readonly language: string;
  /** Of the whole file as it stood, by `sha256`: tells whether it has changed since. */
  readonly sha256: string;
  readonly inBaton: boolean;
  readonly symbols: readonly LedgerSymbol[];
}

/** What lies behind a baton: the code that it folded, and how each item was ranked. */
export interface Ledger {
  readonly format: typeof LEDGER_FORMAT;
  readonly version: typeof LEDGER_VERSION;
  readonly sessionId: string;
  /** Of BATON.md as it was written: tells whether the user has edited it. */
  readonly batonSha256: string;
  readonly receipt: BatonReceipt;
  readonly items: readonly BatonItem[];
  readonly files: readonly LedgerFile[];
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function ledgerOf({ baton, files, hide }: BuiltBaton): Ledger {
  const linksOf = callGraph(files);
  const refOf = ({ file, symbol }: Located): SymbolRef => ({
    path: file.path,
    name: fullName(symbol),
    startLine: symbol.startLine,
  });
  const itemOf = (path: string): BatonItem | undefined =>
    baton.items.find(({ id }) => id === candidateId({ category: 'skeleton', key: path }));
  return {
    format: LEDGER_FORMAT,
    version: LEDGER_VERSION,
    sessionId: baton.sessionId,
    batonSha256: sha256(baton.markdown),
    receipt: baton.receipt,
    // What the user switched off is not to leave by this way either.
    items: baton.items.map((item) => (item.state === 'switched-off' ? { ...item, label: '' } : item)),
    files: files.flatMap((file) => {
      const item = itemOf(file.path);
      if (!item || item.state === 'switched-off') return [];
      const symbols = file.symbols.map((symbol) => ({
        name: fullName(symbol),
        startLine: symbol.startLine,
        endLine: symbol.endLine,
        folded: isFolded(file, symbol),
        code: redact(hide(sourceOf(file, symbol))).text,
        calls: linksOf(symbol).calls.map(refOf),
        calledBy: linksOf(symbol).calledBy.map(refOf),
      }));
      return [
        { path: file.path, language: file.language, sha256: sha256(file.content), inBaton: isInBaton(item), symbols },
      ];
    }),
  };
}

/** Undefined unless the text is a ledger of a version that this release knows. Its other fields are not checked. */
export function ledgerHeadOf(text: string): Pick<Ledger, 'sessionId' | 'batonSha256'> | undefined {
  try {
    const { format, version, sessionId, batonSha256 } = asObject(JSON.parse(text));
    const isKnown = format === LEDGER_FORMAT && version === LEDGER_VERSION;
    return isKnown && typeof sessionId === 'string' && typeof batonSha256 === 'string'
      ? { sessionId, batonSha256 }
      : undefined;
  } catch {
    return undefined;
  }
}
