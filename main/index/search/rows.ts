import type { Choice, Term } from '../../../shared/search/query.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { phrase, without } from './entries.ts';

const [COMMA, ZERO] = [0x2c, 0x30];

/** In rising order. There can be millions, which would take longer to fetch as rows or to parse as JSON than to find. */
export function matchingRows(db: Database, expression: string): Uint32Array {
  const query = sql<Buffer | null>(db, 'SELECT CAST(group_concat(rowid) AS BLOB) FROM search WHERE search MATCH ?');
  const digits = query.pluck().get(expression);
  if (!digits) return new Uint32Array();
  const rows = new Uint32Array((digits.length + 1) >> 1);
  let [count, row] = [0, 0];
  for (let at = 0; at <= digits.length; at++) {
    const byte = digits[at] ?? COMMA;
    if (byte === COMMA) {
      rows[count++] = row;
      row = 0;
    } else row = row * 10 + byte - ZERO;
  }
  return rows.subarray(0, count);
}

function inBoth(some: Uint32Array, others: Uint32Array): Uint32Array {
  let at = 0;
  return some.filter((row) => {
    while ((others[at] ?? row) < row) at++;
    return others[at] === row;
  });
}

/** Looks each of a query's terms up once. FTS5 merges the lists of all a prefix's words anew whenever it is named. */
export class TermRows {
  private readonly db: Database;
  private readonly terms: Choice<Term>;
  private readonly known = new Map<Term, Uint32Array>();

  constructor(db: Database, terms: Choice<Term>) {
    this.db = db;
    this.terms = terms;
  }

  /** Those with this term and no unwanted one. */
  of(term: Term): Uint32Array {
    const rows = this.known.get(term) ?? matchingRows(this.db, without(phrase(term), this.terms.unwanted));
    this.known.set(term, rows);
    return rows;
  }

  /** Those with every wanted term and no unwanted one. */
  ofAll(): Uint32Array {
    let rows: Uint32Array | undefined;
    for (const term of this.terms.wanted) {
      rows = rows ? inBoth(rows, this.of(term)) : this.of(term);
      if (rows.length === 0) break;
    }
    return rows ?? new Uint32Array();
  }
}
