import { type Terms, weightOf } from './terms.ts';

/** Weights that are summed in another order can differ in their last digits. */
const ROUNDING = 1e-9;

/** Entries filed by their terms, so that a text need not be set against them all. */
export class TermIndex<Entry extends { readonly terms: Terms }> {
  private readonly byTerm = new Map<string, Set<Entry>>();

  add(entry: Entry): void {
    for (const term of entry.terms.keys())
      this.byTerm.set(term, (this.byTerm.get(term) ?? new Set<Entry>()).add(entry));
  }

  delete(entry: Entry): void {
    for (const term of entry.terms.keys()) this.byTerm.get(term)?.delete(entry);
  }

  /**
   * Every entry that has `share` of `terms` by weight, with some that have less, in no order. The commonest terms are
   * not looked up while together they weigh less than that, since such an entry must have one of the others too.
   */
  mayCover(terms: Terms, share: number): Entry[] {
    const commonestFirst = [...terms]
      .flatMap(([term, weight]) => {
        const entries = this.byTerm.get(term);
        return entries ? { entries, weight } : [];
      })
      .sort((a, b) => b.entries.size - a.entries.size);
    const found = new Set<Entry>();
    let spare = weightOf(terms) * share - ROUNDING;
    for (const { entries, weight } of commonestFirst) {
      if (weight < spare) spare -= weight;
      else for (const entry of entries) found.add(entry);
    }
    return [...found];
  }
}
