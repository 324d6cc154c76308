import { asTime } from '../../../shared/json.ts';
import { peelTags, tagText } from '../common/tags.ts';
import type { EventDraft } from '../decoder.ts';

export const SUMMARY_LEAD = '[Previous conversation summary]:';

const QUERY = /(?:^|[\n>])[ \t]*<user_query>/;
const QUERY_END = '</user_query>';
const STAMP = /(\w{3,9} \d{1,2}, \d{4}),? (\d{1,2}:\d\d)\s?([AP]M)? \(UTC(?:([+-])(\d{1,2})(?::(\d\d))?)?\)/;
const RULE_TAGS = ['rules', 'always_applied_workspace_rules'];

/** The events in the text of a user message. Without a `<user_query>`, all of it was injected. */
export function userDrafts(text: string): EventDraft[] {
  const open = QUERY.exec(text);
  if (!open) return injected(text, null);
  const start = open.index + open[0].length;
  const end = text.lastIndexOf(QUERY_END);
  const lead = text.slice(0, start - '<user_query>'.length);
  const at = timeOf(tagText(lead, 'timestamp') ?? '');
  return [
    ...injected(lead, at),
    { kind: 'prompt', text: text.slice(start, end < start ? undefined : end).trim(), at },
    ...(end < start ? [] : injected(text.slice(end + QUERY_END.length), at)),
  ];
}

export function summaryText(text: string): string {
  const trimmed = text.trim();
  return trimmed.startsWith(SUMMARY_LEAD) ? trimmed.slice(SUMMARY_LEAD.length).trim() : trimmed;
}

/** Auto is stored as `default`, which names no model. */
export function modelName(name: unknown): string | undefined {
  return typeof name === 'string' && name !== '' && name !== 'default' ? name : undefined;
}

function injected(text: string, at: number | null): EventDraft[] {
  const { rest } = peelTags(text, ['timestamp']);
  const tag = RULE_TAGS.find((name) => tagText(rest, name) !== undefined);
  const rules = tag && tagText(rest, tag);
  const other = (rules ? rest.replace(`<${tag}>${rules}</${tag}>`, '') : rest).trim();
  const label = /^<(\w)(\w*)/.exec(other);
  const drafts: EventDraft[] = [];
  if (other) {
    const words = label ? `${label[1]?.toUpperCase()}${label[2]?.replaceAll('_', ' ')}` : 'Context';
    drafts.push({ kind: 'context', label: words, text: other, at });
  }
  if (rules) drafts.push({ kind: 'context', label: 'Cursor rules', anchor: true, text: rules.trim(), at });
  return drafts;
}

/** The stamp is localised. Only the English form is read; any other leaves the time unknown. */
function timeOf(stamp: string): number | null {
  const [, day, clock, half = '', sign, hours = 0, minutes = 0] = STAMP.exec(stamp) ?? [];
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return day ? asTime(Date.parse(`${day} ${clock} ${half} UTC`) - offset) : null;
}
