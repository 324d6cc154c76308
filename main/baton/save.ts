import { randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SavedBaton } from '../../shared/baton.ts';
import { codeOf, messageOf, UserError } from '../../shared/errors.ts';
import { type Ledger, ledgerHeadOf, sha256 } from './ledger.ts';

export const BATON_FOLDER = '.carryover';
export const BATON_FILE = 'BATON.md';
export const LEDGER_FILE = 'ledger.json';

/** Where a session's own copy lies, from the project's folder. */
export function ownFolderOf(sessionId: string): string {
  return `${BATON_FOLDER}/batons/${sessionId}`;
}

/**
 * Writes a baton and its ledger twice: in the session's own folder, which no parallel session touches, and at the top
 * of `.carryover` as the latest. Only what we wrote, and nobody has edited, is ever replaced.
 */
export function saveBaton(folder: string, markdown: string, ledger: Ledger): SavedBaton {
  const top = join(folder, BATON_FOLDER);
  const own = join(folder, ownFolderOf(ledger.sessionId));
  try {
    for (const step of [top, join(top, 'batons'), own]) ensureFolder(step);
    const blocked = foreignFileIn(own, folder);
    if (blocked) throw new UserError(`${blocked} was edited or is not Carryover's. Move it away to save this baton.`);
    const kept = foreignFileIn(top, folder);
    const warnings = ignoreInGit(top);
    for (const place of kept ? [own] : [own, top]) {
      replace(join(place, LEDGER_FILE), `${JSON.stringify(ledger, null, 2)}\n`);
      replace(join(place, BATON_FILE), markdown);
    }
    if (kept) warnings.push(`${kept} was edited or is not Carryover's, and is left as it is.`);
    const ownPath = `${ownFolderOf(ledger.sessionId)}/${BATON_FILE}`;
    return { folder, ownPath, latestPath: kept ? null : `${BATON_FOLDER}/${BATON_FILE}`, warnings };
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot save the baton in ${top}: ${messageOf(error)}.`, { cause: error });
  }
}

function ensureFolder(path: string): void {
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  if (!lstatSync(path).isDirectory()) throw new UserError(`${path} is a link or a file, so no baton is written there.`);
}

/** Undefined where nothing is there, and empty for a link or anything else that is no plain file. */
function contentOf(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats && (stats.isFile() ? readFileSync(path, 'utf8') : '');
}

function foreignFileIn(place: string, folder: string): string | undefined {
  const [ledger, baton] = [contentOf(join(place, LEDGER_FILE)), contentOf(join(place, BATON_FILE))];
  if (ledger !== undefined && !ledgerHeadOf(ledger)) return join(place, LEDGER_FILE);
  if (baton === undefined) return undefined;
  // Two sessions that save at once can leave one's baton beside the other's ledger.
  const origin = /from session ([0-9a-f]{16})/.exec(baton)?.[1];
  const ledgers = [ledger, origin && contentOf(join(folder, ownFolderOf(origin), LEDGER_FILE))];
  return ledgers.some((text) => text && ledgerHeadOf(text)?.batonSha256 === sha256(baton))
    ? undefined
    : join(place, BATON_FILE);
}

/** The folder ignores itself, so the project's own .gitignore stays untouched. Returns warnings. */
function ignoreInGit(top: string): string[] {
  const path = join(top, '.gitignore');
  const existing = contentOf(path);
  if (existing === undefined) replace(path, '*\n');
  return existing === undefined || /^\*\r?$/m.test(existing)
    ? []
    : [`${path} has no line "*", so git may see the baton.`];
}

/** A rename follows no link, and a reader never sees half a file. */
function replace(path: string, content: string): void {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, content, { flag: 'wx', mode: 0o600 });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
