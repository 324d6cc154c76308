import type { DurableItem } from '../../../shared/audit.ts';

/** Follows an item that extraction only guessed at. A received baton is read by it, so it is part of the format. */
const DOUBT = ' (possibly not meant to last)';

export function statedText({ text, inferred }: DurableItem): string {
  return inferred ? `${text}${DOUBT}` : text;
}

export function readStated(line: string): Pick<DurableItem, 'text' | 'inferred'> {
  return line.endsWith(DOUBT) ? { text: line.slice(0, -DOUBT.length), inferred: true } : { text: line };
}
