import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Forgetting } from '../../../shared/archive.ts';
import { UserError } from '../../../shared/errors.ts';
import { damagedArchives } from '../../archive/database.ts';
import { dropSource, dropVersion, versionHeads } from '../../archive/versions.ts';
import { writeIndex } from '../../index/database.ts';
import { removeSource } from '../../index/link/link.ts';
import { isEarlierSource } from '../../index/presence.ts';
import {
  childrenOf,
  findSession,
  getSession,
  type IndexedSession,
  ownSubagentsOf,
} from '../../index/query/sessions.ts';
import { purgeWords } from '../../index/search/segments/segment-rows.ts';
import { sessionIdOf } from '../../index/session-id.ts';
import { findSource, readJob } from '../../index/source-rows.ts';
import { isFilePart } from '../../stores/source.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { markForgotten } from '../../user/forgotten.ts';
import type { Context } from '../context.ts';
import { tracesOfVersion } from './keep-source.ts';

interface Holder {
  readonly n: number;
  readonly family: string;
  readonly key: string;
  readonly path: string;
  readonly archived: number | null;
}

function holdersOf(index: Database, id: string): Holder[] {
  const query =
    'SELECT sources.n, family, sources.key, path, archived FROM sources JOIN sessions ON source = sources.n WHERE id = ?';
  return sql<Holder>(index, query).all(id);
}

function sessionsIn(index: Database, source: number): IndexedSession[] {
  const rows = sql<{ id: string }>(index, 'SELECT id FROM sessions WHERE source = ?').all(source);
  return rows.flatMap(({ id }) => findSession(index, id) ?? []);
}

/** The sources that go with a holder and that the harness no longer has: itself if so, and its earlier versions. */
function onlyOursWith(index: Database, { n, family, key }: Holder): number[] {
  const query = `SELECT n FROM sources WHERE archived IS NOT NULL AND (n = :n OR (family = :family AND key = :key || '#' || archived))`;
  return sql<{ n: number }>(index, query)
    .all({ n, family, key })
    .map((row) => row.n);
}

/** The archive keeps whole files, so the sessions in a file that only we still have can only go together. */
function extentOf({ index }: Context, id: string): { sessions: IndexedSession[]; holders: Holder[] } {
  const session = getSession(index, id);
  const parent = session.parentId ? findSession(index, session.parentId) : undefined;
  if (session.relation === 'subagent' && parent?.source === session.source) {
    throw new UserError(`A subagent is stored with its parent. Forget that session (${parent.id}) to forget both.`);
  }
  const fork =
    session.facts.isCopy && sessionsIn(index, session.source).find(({ relation }) => relation !== 'subagent');
  if (fork) {
    throw new UserError(
      `This copy of a subagent is stored with a fork. Forget that session (${fork.id}) to forget both.`,
    );
  }
  const isWholeSession = session.relation !== 'version' || !parent;
  const sessions = new Map([[id, session]]);
  const holders = new Map<number, Holder>();
  for (const each of sessions.values()) {
    const own = holdersOf(index, each.id);
    for (const holder of own) holders.set(holder.n, holder);
    const versions = childrenOf(index, each.id).filter(({ relation }) => relation === 'version' && isWholeSession);
    const children = [...ownSubagentsOf(index, each), ...versions];
    const inseparable = own.flatMap((holder) => onlyOursWith(index, holder)).flatMap((n) => sessionsIn(index, n));
    for (const other of [...children, ...inseparable]) if (!sessions.has(other.id)) sessions.set(other.id, other);
  }
  return { sessions: [...sessions.values()], holders: [...holders.values()] };
}

/** Copies from a folder that is no longer read are not in the index. They bear the name of one that is. */
async function unlistedCopies(context: Context, holders: readonly Holder[], ids: readonly string[]): Promise<number[]> {
  const archive = context.existingArchive();
  if (!archive) return [];
  const names = new Set(holders.map(({ key }) => basename(key)));
  const found: number[] = [];
  for (const family of new Set(holders.map((holder) => holder.family))) {
    for (const { n, key, path } of versionHeads(archive, family)) {
      if (!names.has(basename(key)) || findSource(context.index, family, key)) continue;
      const sessionKeys = [...(await tracesOfVersion(context, n)).keys()];
      const held = sessionKeys.map((sessionKey) => sessionIdOf(family, sessionKey));
      // Other sessions in it must not lose their only copy.
      if (held.some((id) => ids.includes(id)) && (existsSync(path) || held.every((id) => ids.includes(id))))
        found.push(n);
    }
  }
  return found;
}

/** A session that counts as deleted can still have left a poorer record. */
function fileLeftBy(index: Database, { n, key, path, archived }: Holder): string | undefined {
  if (archived === null) return path;
  if (isEarlierSource(key, archived)) return undefined;
  return readJob(index, n)?.source.parts.find((part) => isFilePart(part) && existsSync(part.path))?.path;
}

/** The sessions that stay, and whose history runs through one that goes without being copied from it. */
function dependentsOf(index: Database, going: readonly IndexedSession[]): IndexedSession[] {
  const found = new Map(going.map((session) => [session.id, session]));
  for (const { id } of found.values())
    for (const child of childrenOf(index, id)) if (child.facts.base) found.set(child.id, child);
  return [...found.values()].slice(going.length);
}

/** What forgetting a session would do. */
export function planForgetting(context: Context, id: string): Forgetting {
  const { index } = context;
  const { sessions, holders } = extentOf(context, id);
  const isOther = (other: IndexedSession): boolean => !sessions.some((session) => session.id === other.id);
  const live = holders.filter(({ archived }) => archived === null);
  const forks = childrenOf(index, id).filter(isOther);
  return {
    sessions: sessions.map(({ id: sessionId, title }) => ({ id: sessionId, title })),
    remainingFiles: [...new Set(holders.flatMap((holder) => fileLeftBy(index, holder) ?? []))],
    unprotected: live.flatMap(({ n }) => sessionsIn(index, n)).filter(isOther).length,
    forks: forks.length,
    continuations: forks.filter(({ relation }) => relation === 'continuation').length,
    dependents: dependentsOf(index, sessions).map((each) => ({
      id: each.id,
      title: each.title,
      parentId: each.parentId,
      relation: each.relation,
    })),
    damagedArchives: damagedArchives(context.locations.dataDir),
  };
}

/** Removes a session from all that we store, for good. */
export async function forget(context: Context, id: string): Promise<Forgetting> {
  const { index, state } = context;
  const plan = planForgetting(context, id);
  const { sessions, holders } = extentOf(context, id);
  const pricer = await context.pricer();
  const archive = context.existingArchive();
  const ids = sessions.map((session) => session.id);
  const unlisted = await unlistedCopies(context, holders, ids);
  // The copies go before the index's rows, so that after a kill the session is still listed and can be forgotten again.
  const dropCopies = (): void => {
    if (!archive) return;
    for (const n of unlisted) dropVersion(archive, n);
    for (const { family, key, archived } of holders) {
      if (archived !== null) dropVersion(archive, archived);
      dropSource(archive, family, key);
    }
  };
  dropCopies();
  markForgotten(state, ids);
  writeIndex(index, (revision) => {
    for (const { n } of holders) removeSource({ db: index, pricer, revision }, n);
    sql(index, 'DELETE FROM scan_memory').run();
    purgeWords(index);
  });
  // Another process can have been copying it meanwhile.
  dropCopies();
  for (const db of [archive, index, state]) if (db) scrub(db);
  return plan;
}

/** Leaves no deleted byte in a page or in the write-ahead log. */
function scrub(db: Database): void {
  db.exec('VACUUM main');
  const result = db.prepare<[], { busy: number }>('PRAGMA main.wal_checkpoint(TRUNCATE)').get();
  if (result?.busy) {
    throw new UserError(
      `The session is forgotten, but another program is reading ${db.name}. Its log is emptied when that closes.`,
    );
  }
}
