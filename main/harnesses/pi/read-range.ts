/** Which lines a read of a part holds. Pi's relatives word and mark their reads otherwise. */
import type { LineRange, ToolCall } from '../../../shared/events.ts';
import { asCount, asObject, parseJson } from '../../../shared/json.ts';
import type { ToolResult } from '../decoder.ts';

const NOTICE =
  /\n\n\[(?:Showing lines \d+-\d+ of (\d+)|(\d+) more lines in file)[^\n]* Use offset=(\d+) to continue\.?\]$/;
/** Stands in place of a line that is too long to show. */
const LINE_LEFT_OUT = /^\[Line \d+ is /;

export function rangeOfRead(call: ToolCall, { outcome, fileContent, text = '' }: ToolResult): LineRange | undefined {
  if (call.action !== 'read' || outcome !== 'ok' || fileContent !== undefined || LINE_LEFT_OUT.test(text))
    return undefined;
  const first = asCount(asObject(parseJson(call.input)).offset) || 1;
  const notice = NOTICE.exec(text);
  const count = text.slice(0, notice?.index).split('\n').length;
  // With no notice it probably reaches the end, but only another read's total can show that.
  if (!notice) return first > 1 ? { first, count } : undefined;
  const [, total, more, next] = notice;
  if (first + count !== Number(next)) return undefined;
  return { first, count, total: total ? Number(total) : first + count - 1 + Number(more) };
}
