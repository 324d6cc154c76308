import type { DigestEntry } from '../../../shared/checkpoints.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { mayEndRule } from '../../analysis/durable/endings.ts';
import { ownSentences } from '../../analysis/text/sentences.ts';
import { FUNCTION_WORDS } from '../../analysis/text/vocabulary.ts';

/** What a hook has time for. */
const MOST = { sentences: 50, rulesEach: 3, rules: 20 };

/** The rules that best fit the sentences of the user's which may end one. Whether they do is for the extractor to say. */
export function rulesSpokenOf(rules: readonly DigestEntry[], events: readonly HistoryEvent[]): DigestEntry[] {
  if (rules.length === 0) return [];
  const sentences = events
    .flatMap(({ kind, text, abandoned }) => (kind === 'prompt' && !abandoned ? ownSentences(text) : []))
    .filter(({ text }) => mayEndRule(text))
    .slice(-MOST.sentences);
  if (sentences.length === 0) return [];
  const known = rules.map((rule) => ({ rule, stems: stemsOf(rule.gist ?? rule.text) }));
  const fits = sentences.flatMap(({ text }) => {
    const said = new Set(stemsOf(text));
    return known
      .map(({ rule, stems }) => ({ rule, fit: stems.filter((stem) => said.has(stem)).length / stems.length }))
      .filter(({ fit }) => fit > 0)
      .sort(byFit)
      .slice(0, MOST.rulesEach);
  });
  return [...new Set(fits.sort(byFit).map(({ rule }) => rule))].slice(0, MOST.rules);
}

/** Rough, since `termsOf` would take a hook's whole time for a thousand rules. */
function stemsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\w+/g) ?? [];
  return words.filter((word) => !FUNCTION_WORDS.has(word)).map((word) => word.slice(0, 4));
}

function byFit(one: { fit: number }, other: { fit: number }): number {
  return other.fit - one.fit;
}
