import { countTokens as count } from 'gpt-tokenizer/encoding/o200k_base';
import type { BatonReceipt } from '../../shared/baton.ts';
import type { HistoryEvent } from '../../shared/events.ts';

/** A session can quote `<|endoftext|>`, which the tokenizer would otherwise refuse. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
const SAMPLE = { pieces: 40, characters: 400 };

export function countTokens(text: string): number {
  return count(text, AS_PLAIN_TEXT);
}

function textsOf(event: HistoryEvent): string[] {
  if (event.kind === 'notice') return [];
  if (event.kind !== 'tool') return [event.text];
  const { command, path, input, edits = [] } = event.tool;
  const changes = edits.flatMap(
    ({ replacements, patch, contentAfter }) =>
      replacements?.flatMap(({ before, after }) => [before, after]) ?? patch ?? contentAfter ?? [],
  );
  return [command ?? path ?? input ?? '', ...changes, event.text];
}

/** Counts evenly spaced pieces and scales up: counting all of a long session would take longer than its baton. */
export function estimateHistory(history: readonly HistoryEvent[]): BatonReceipt['session'] {
  const texts = history.flatMap(textsOf);
  const total = texts.reduce((sum, text) => sum + text.length, 0);
  const stride = Math.max(SAMPLE.characters, Math.floor(total / SAMPLE.pieces));
  let [offset, sampled, tokens] = [0, 0, 0];
  for (const text of texts) {
    for (let start = offset - (offset % stride); start < offset + text.length; start += stride) {
      const piece = text.slice(Math.max(0, start - offset), Math.max(0, start + SAMPLE.characters - offset));
      sampled += piece.length;
      tokens += countTokens(piece);
    }
    offset += text.length;
  }
  return {
    tokens: sampled === 0 ? 0 : Math.round((tokens * total) / sampled),
    isLowerBound: history.some(({ shortened }) => shortened),
  };
}
