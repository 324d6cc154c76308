import type { DurableItem, EditedFile, Evidence, FailedAttempt, Judgement } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { baseName } from '../../../shared/text.ts';
import { isForeign } from '../durable/other-languages.ts';
import { coverage, type Terms, termsOf } from '../text/terms.ts';
import { bareWords, holdsWords, UNSPACED } from '../text/wording.ts';
import { tellsOfAttempt } from './attempt-reports.ts';
import { type Match, matchInstructions, matchSummary } from './matching.ts';
import { type Passage, passagesOf } from './passages.ts';
import type { CompactionEvent, Survivors } from './survivors.ts';

const CLOSE = 0.5;
const VERBATIM: Judgement = { verdict: 'kept', evidence: { where: 'verbatim' } };
const PUT_BACK: Judgement = { verdict: 'kept', evidence: { where: 'hook' } };

/** Says of anything from before one compaction whether the model still had it afterwards. */
export class Judge {
  private readonly survivors: Survivors;
  private readonly summary: readonly Passage[];
  private readonly summaryWords: string;
  private readonly summaryTerms: Terms;
  private readonly foreignPassages: number;
  private readonly anchors: readonly { readonly label: string; readonly passages: readonly Passage[] }[];
  /** The verdict on what is found nowhere. */
  private readonly absent: Judgement;

  constructor({ compaction, text }: CompactionEvent, survivors: Survivors) {
    const readable = compaction.summary === 'readable';
    this.survivors = survivors;
    this.summary = readable ? passagesOf(text) : [];
    this.summaryWords = readable ? bareWords(text) : '';
    this.summaryTerms = new Map(this.summary.flatMap(({ terms }) => [...terms]));
    this.foreignPassages = this.summary.filter((passage) => isForeign(passage.text)).length;
    this.anchors = survivors.anchors.map((anchor) => ({ label: anchor.label, passages: passagesOf(anchor.text) }));
    this.absent = { verdict: readable || compaction.summary === 'none' ? 'dropped' : 'unknown' };
  }

  /** Judged together, since a passage that restates one item is poor evidence for another. `before` has their context. */
  statements(
    items: readonly DurableItem[],
    before: readonly HistoryEvent[],
  ): { readonly item: DurableItem; readonly judgement: Judgement }[] {
    const matches = matchSummary(items, this.summary, before);
    return items.map((item) => ({ item, judgement: this.statement(item, matches.get(item)) }));
  }

  private statement(item: DurableItem, match: Match | undefined): Judgement {
    const restatement = match && !match.alteration && match.share > 0 ? match : undefined;
    // The item's own words are better evidence than a loose paraphrase of them.
    if (restatement && restatement.share >= CLOSE) return { verdict: 'kept', evidence: inSummary(restatement.passage) };
    if (this.survivors.keepsEvent(item.place) || holdsWords(this.survivors.words, bareWords(item.gist)))
      return VERBATIM;
    if (restatement) return { verdict: 'kept', evidence: inSummary(restatement.passage) };
    for (const { label, passages } of this.anchors) {
      const anchored = matchInstructions(item, passages);
      if (anchored) return { verdict: 'kept', evidence: { where: 'anchor', label, quote: anchored.text } };
    }
    if (this.isPutBack(item.gist)) return PUT_BACK;
    if (match?.alteration)
      return { verdict: 'altered', alteration: match.alteration, evidence: inSummary(match.passage) };
    if (match) return { verdict: 'unknown', evidence: inSummary(match.passage) };
    return this.isTranslated(item.text) ? { verdict: 'unknown' } : this.absent;
  }

  attempt(attempt: FailedAttempt): Judgement {
    return this.survivors.keepsEvent(attempt.place) ? VERBATIM : this.foundIn(tellsOfAttempt(attempt));
  }

  /** A summary seldom spells out a whole path, so the passage that has most of its end is the evidence. */
  file({ path, place }: EditedFile): Judgement {
    const steps = path.split(/[\\/]/);
    const endings = steps.map((_, from) => steps.slice(from).join('/'));
    const names = (text: string, ending: string): boolean =>
      text.includes(ending) &&
      text.split(/[^\p{L}\p{N}_./@-]+/u).some((word) => `/${word}`.replace(/\.$/, '').endsWith(`/${ending}`));
    const ending = endings.find((candidate) => this.summary.some(({ text }) => names(text, candidate)));
    if (ending) return this.foundIn(({ text }) => names(text, ending));
    const name = baseName(path);
    if (this.survivors.keepsEvent(place) || holdsWords(this.survivors.words, bareWords(name))) return VERBATIM;
    return this.isPutBack(name) ? PUT_BACK : this.absent;
  }

  /** Whether a sentence is still there word for word, or very nearly. */
  keepsSentence(text: string): boolean {
    const words = bareWords(text);
    if ([this.survivors.words, this.survivors.hookWords, this.summaryWords].some((all) => holdsWords(all, words)))
      return true;
    const terms = termsOf(text);
    const isIn = (other: Terms): boolean => coverage(terms, other) >= 0.85;
    // Most sentences fail against the whole summary, which spares trying each passage.
    return terms.size > 2 && isIn(this.summaryTerms) && this.summary.some((passage) => isIn(passage.terms));
  }

  private isPutBack(text: string): boolean {
    return holdsWords(this.survivors.hookWords, bareWords(text));
  }

  private foundIn(test: (passage: Passage) => boolean): Judgement {
    const passage = this.summary.find(test);
    return passage ? { verdict: 'kept', evidence: inSummary(passage) } : this.absent;
  }

  /** Words cannot be compared across languages, so a summary in another one may well hold the item. */
  private isTranslated(text: string): boolean {
    const foreign = this.foreignPassages;
    return this.summary.length > 0 && isForeign(text) && foreign < (UNSPACED.test(text) ? this.summary.length / 5 : 1);
  }
}

function inSummary({ text, start, end }: Passage): Evidence {
  return { where: 'summary', quote: text, range: { start, end } };
}
