import type { Terms } from '../text/terms.ts';

/** Some sentences, filed by their terms, since passage after passage is set against all of them. */
export class NearSentences {
  private readonly positions = new Map<string, number[]>();
  private readonly count: number;

  constructor(sentences: readonly Terms[]) {
    this.count = sentences.length;
    for (const [at, terms] of sentences.entries()) {
      for (const term of terms.keys()) if (!this.positions.get(term)?.push(at)) this.positions.set(term, [at]);
    }
  }

  has(term: string): boolean {
    return this.positions.has(term);
  }

  /** The greatest weight of `terms` that any one sentence has. */
  mostSharedWith(terms: Terms): number {
    const shared = new Array<number>(this.count).fill(0);
    let most = 0;
    for (const [term, weight] of terms) {
      for (const at of this.positions.get(term) ?? []) {
        const sum = (shared[at] ?? 0) + weight;
        shared[at] = sum;
        most = Math.max(most, sum);
      }
    }
    return most;
  }
}
