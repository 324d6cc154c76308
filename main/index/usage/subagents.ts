import type { Database } from '../../stores/sqlite.ts';
import { childrenOf, type IndexedSession } from '../query/sessions.ts';

export interface Subagent {
  readonly session: IndexedSession;
  readonly depth: number;
}

/** At any depth, each followed by its own. */
export function subagentsOf(db: Database, id: string, above: readonly string[] = [id]): Subagent[] {
  return childrenOf(db, id)
    .filter((child) => child.relation === 'subagent' && !above.includes(child.id))
    .flatMap((session) => [{ session, depth: above.length }, ...subagentsOf(db, session.id, [...above, session.id])]);
}
