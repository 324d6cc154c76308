import type { MatchPlace } from '../../../shared/search/results.ts';
import { relativeTo } from '../../../shared/text.ts';
import { PREVIEW_CHARACTERS } from '../blocks.ts';
import { countParts, partOf } from '../text-parts.ts';
import type { WholeEvent } from './bodies.ts';
import { readableText, textsOf } from './event-texts.ts';

export type Censor = (text: string) => string;

export interface Passage extends Omit<MatchPlace, 'seq'> {
  readonly text: string;
}

/** An event's texts as the timeline shows them: a long one in parts, and a path as seen from `cwd`. */
export function* passagesOf({ body, isLarge }: WholeEvent, cwd: string | null, censor?: Censor): Generator<Passage> {
  for (const { text: stored, field, column } of textsOf(body, isLarge)) {
    const text = censor?.(stored) ?? stored;
    if (field && isLarge && stored.length > PREVIEW_CHARACTERS) {
      for (let part = 0; part < countParts(text); part++) {
        yield { text: readableText({ text: partOf(text, part), field }), field, part };
      }
    } else yield { text: readableText({ text: column === 'file' ? relativeTo(cwd, text) : text, field }) };
  }
}
