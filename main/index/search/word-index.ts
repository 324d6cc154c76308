import type { Term } from '../../../shared/search/query.ts';
import type { Database } from '../../stores/sqlite.ts';
import { inEither, NO_ROWS, type Rows } from './row-sets.ts';
import { Finder, type Occurrences } from './segments/finder.ts';
import { listSegments, standingShare } from './segments/segment-rows.ts';

/** Of body, call and file: what a tool was asked counts for more than what came of it. */
const WEIGHTS = { anywhere: [1, 3, 3], files: [0, 0, 1] };
type Where = keyof typeof WEIGHTS;

/** The words of all events, for one search within one transaction. Each term is looked up once. */
export class WordIndex {
  readonly db: Database;
  readonly events: number;
  readonly meanLength: number;
  private readonly finder: Finder;
  private readonly known = new Map<string, Occurrences>();

  constructor(db: Database) {
    this.db = db;
    const segments = listSegments(db);
    this.finder = new Finder(db, segments);
    this.events = segments.reduce((sum, { standing }) => sum + standing, 0);
    this.meanLength =
      segments.reduce((sum, segment) => sum + standingShare(segment, segment.positions - segment.texts), 0) /
      this.events;
  }

  find(term: Term, where: Where = 'anywhere'): Occurrences {
    const key = `${where} ${term.isPrefix} ${term.words.join(' ')}`;
    const found = this.known.get(key) ?? this.finder.find(term, WEIGHTS[where]);
    this.known.set(key, found);
    return found;
  }

  withAny(terms: readonly Term[], where?: Where): Rows {
    return terms.reduce((rows, term) => inEither(rows, this.find(term, where).rows), NO_ROWS);
  }
}
