import { createHash } from 'node:crypto';
import type { ItemKind, Place } from '../../shared/audit.ts';
import type { HistoryEvent } from '../../shared/events.ts';
import { bareWords } from './text/wording.ts';

/** Users' marks store these ids, so the recipe must never change. */
export function itemId(kind: ItemKind, text: string): string {
  return createHash('sha256')
    .update(`${kind}\n${bareWords(text)}`)
    .digest('hex')
    .slice(0, 16);
}

export function placeOf({ sessionId, seq, at }: HistoryEvent): Place {
  return { sessionId, seq, at };
}
