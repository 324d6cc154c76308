/** A stored row as the one or two messages that it stands for. */
import { createHash } from 'node:crypto';
import { asNumber, asObjects, asString, asTime, type JsonObject, parseJson } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';

const SUMMARY_START = /^\s*(?:\[CONTEXT SUMMARY\]:|\[CONTEXT COMPACTION[^\n]*(?:\n|$))/;
const SUMMARY_END = /--- END OF CONTEXT SUMMARY[^\n]*/;
const PRIOR_START = /^\s*\[PRIOR CONTEXT[^\n]*\n?/;
const PRIOR_END = '[END OF PRIOR CONTEXT — COMPACTION SUMMARY BELOW]';

/** Enough of a message to recognise a copy of it. */
export interface Print {
  /** Equal for a message and its copies, but also for the same words said twice. */
  readonly likeness: string;
  /** The id of its row. */
  readonly id?: number;
  readonly uid?: string;
  /** Unix seconds. */
  readonly seconds?: number;
  /** Neither in the context nor taken out of it by a compaction. */
  readonly undone?: boolean;
}

export interface Message {
  readonly row: JsonObject;
  readonly role: string;
  readonly text: string;
  readonly at: number | null;
  readonly print: Print;
}

export function callsOf(row: JsonObject): JsonObject[] {
  return asObjects(parseJson(row.tool_calls) ?? row.tool_calls);
}

/** A summary that would break the alternation of roles shares its row with the first kept message. */
export function messagesOf(row: JsonObject): Message[] {
  const role = asString(row.role) ?? '(none)';
  const text = textOf(row.content);
  const parts = role === 'user' || role === 'assistant' ? splitSummary(text, row._compressed_summary === 1) : undefined;
  if (!parts) return [messageOf(row, role, text, asString(row.message_uid))];
  const hasOwn = parts.own !== '' || callsOf(row).length > 0;
  if (!hasOwn) return [messageOf(row, 'summary', parts.summary, asString(row.message_uid))];
  return [messageOf(row, 'summary', parts.summary), messageOf(row, role, parts.own, asString(row.message_uid))];
}

function splitSummary(text: string, isFlagged: boolean): { summary: string; own: string } | undefined {
  const merged = isFlagged || PRIOR_START.test(text) ? text.indexOf(PRIOR_END) : -1;
  const rest = merged < 0 ? text : text.slice(merged + PRIOR_END.length);
  if (!isFlagged && !SUMMARY_START.test(rest)) return undefined;
  const [summary = '', ...after] = rest.replace(SUMMARY_START, '').split(SUMMARY_END);
  const before = merged < 0 ? '' : text.slice(0, merged).replace(PRIOR_START, '');
  return { summary: summary.trim(), own: [before, ...after].join('\n').trim() };
}

function messageOf(row: JsonObject, role: string, text: string, uid?: string): Message {
  const at = timeOf(row.timestamp);
  // A copy's results and arguments can be cut short, so its call ids stand for it.
  const ids = role === 'tool' ? [row.tool_call_id] : role === 'assistant' ? callsOf(row).map(({ id }) => id) : [];
  const words = (): string => createHash('sha1').update(text.trim()).digest('base64url').slice(0, 16);
  const print = {
    likeness: `${role} ${ids[0] ? `#${ids.join()}` : words()}`,
    id: asNumber(row.id),
    uid,
    seconds: asNumber(row.timestamp),
    undone: (row.active === 0 && !row.compacted) || undefined,
  };
  return { row, role, text, at, print };
}

/** The database has Unix seconds, and the older files ISO text. */
export function timeOf(value: unknown): number | null {
  return asTime(typeof value === 'number' ? value * 1000 : value);
}
