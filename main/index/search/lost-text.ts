import { type Database, sql } from '../../stores/sqlite.ts';
import { bodyReader } from './bodies.ts';

const SUCCESSOR = `SELECT later.n FROM sessions AS own JOIN sessions AS later ON later.id = own.parent_id AND later.listed
  WHERE own.n = ? AND own.relation = 'version'`;
const SAME_EVENT = `SELECT later.seq FROM events AS own JOIN events AS later ON later.session = ? AND later.key = own.key
  WHERE own.session = ? AND own.seq = ?`;

/**
 * An event that a rewrite emptied or shortened, as when a harness prunes old output, counts as inherited in the earlier
 * version. Yet only there can its text be found.
 */
export function lostTextFinder(db: Database, session: number): (seq: number) => boolean {
  const successor = sql<number>(db, SUCCESSOR).pluck().get(session);
  if (successor === undefined) return () => false;
  const [ownAt, laterAt] = [bodyReader(db, session, 'most'), bodyReader(db, successor, 'most')];
  return (seq) => {
    const later = sql<number>(db, SAME_EVENT).pluck().get(successor, session, seq);
    return later !== undefined && !laterAt(later).body.text.includes(ownAt(seq).body.text.trim());
  };
}
