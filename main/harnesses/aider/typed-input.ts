/** `.aider.input.history`: the only record of when each input was typed. */
import type { RecordRef } from '../../../shared/records.ts';
import { spanOf, type TextLine } from './grammar.ts';

export interface TypedInput {
  readonly at: number;
  readonly lines: string[];
  ref: RecordRef;
}

const TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d(?:\.\d{1,3})?)\d*$/;

/** Aider writes local time without a zone, so it is read in the zone of this machine. */
export function localTime(text: string): number | undefined {
  const [, day, clock] = TIME.exec(text.trim()) ?? [];
  return (day && Date.parse(`${day}T${clock}`)) || undefined;
}

export function typedInputsOf(lines: readonly TextLine[]): TypedInput[] {
  const inputs: TypedInput[] = [];
  for (const { text, ref } of lines) {
    const at = text.startsWith('# ') ? localTime(text.slice(2)) : undefined;
    const latest = inputs.at(-1);
    if (at !== undefined) inputs.push({ at, lines: [], ref });
    else if (latest && text.startsWith('+')) {
      latest.lines.push(text.slice(1));
      latest.ref = spanOf(latest.ref, ref);
    }
  }
  return inputs;
}

/** Takes the first entry with this text off the list, with all before it: the rest is for later inputs. */
export function takeTyped(inputs: TypedInput[], text: string): TypedInput | undefined {
  const bare = (words: string): string => words.replace(/\s+/g, '');
  const wanted = bare(text);
  const at = inputs.findIndex(({ lines }) => bare(lines.join('')) === wanted);
  return inputs.splice(0, at + 1).at(-1);
}
