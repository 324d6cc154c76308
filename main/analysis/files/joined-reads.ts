import type { LineRange } from '../../../shared/events.ts';
import { linesIn } from '../../../shared/file-lines.ts';
import { doubtsAt } from './doubts.ts';
import type { FileHistory } from './touches.ts';

type Part = LineRange & { readonly seq: number };

/** Without a stated length, nothing shows that the last part reaches the end. */
function coverWholeFile(parts: readonly Part[]): boolean {
  const total = parts.find((part) => part.total !== undefined)?.total;
  let covered = 0;
  for (const part of parts.toSorted((one, other) => one.first - other.first)) {
    const last = part.first + part.count - 1;
    if (part.first > covered + 1 || (part.total ?? last) !== total) return false;
    covered = Math.max(covered, last);
  }
  return covered === total;
}

/** Goes back from a read only while nothing can have changed the file. */
function coveringParts({ touches }: FileHistory, start: number, path: string): Part[] | undefined {
  const parts: Part[] = [];
  for (let position = start; position >= 0; position--) {
    const touch = touches[position];
    const step = touch?.steps.get(path);
    if (step && step.act !== 'read' && step.outcome !== 'failed') break;
    if (step?.outcome === 'ok' && touch?.lines) {
      parts.unshift({ ...touch.lines, seq: touch.seq });
      if (coverWholeFile(parts)) return parts;
    }
    if (doubtsAt(touches, position, path).length > 0) break;
  }
  return undefined;
}

/** The whole file, where the read at `position` and those before it cover it and agree wherever they overlap. */
export function joinReads(
  history: FileHistory,
  position: number,
  path: string,
): { content: string; parts: number[] } | undefined {
  const parts = history.touches[position]?.lines && coveringParts(history, position, path);
  if (!parts) return undefined;
  const whole: string[] = [];
  for (const part of parts.toSorted((one, other) => one.first - other.first)) {
    const text = history.textAt(part.seq);
    const lines = text === undefined ? undefined : linesIn(text, part);
    if (!lines) return undefined;
    for (const [at, line] of lines.entries()) {
      if ((whole[part.first - 1 + at] ?? line) !== line) return undefined;
      whole[part.first - 1 + at] = line;
    }
  }
  return { content: whole.join('\n'), parts: parts.map(({ seq }) => seq) };
}
