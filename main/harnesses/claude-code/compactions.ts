/** A compaction is two lines: a boundary that says what was kept, and some lines later the summary. */
import type { Compaction, KeptContext } from '../../../shared/events.ts';
import { asCount, asObject, asString, asStrings, type JsonObject } from '../../../shared/json.ts';
import { peelTags } from '../common/tags.ts';
import { noteSaid } from './copies.ts';
import { markRewindBeforeCompacting } from './rewinds.ts';
import type { Line } from './state.ts';

const PREAMBLE =
  /^This session is being continued from a previous conversation[^.\n]*\.(?: The (?:summary below covers|conversation is summarized)[^.:\n]*[.:])?\s*/;

/** Each begins a line of fixed advice that can follow the summary. */
const ADVICE = [
  'If you need specific details from before compaction',
  'The messages after this summary are',
  'Recent messages are preserved verbatim',
  'Please continue the conversation from where we left',
  'Continue the conversation from where it left off',
];

const UNDESCRIBED: Compaction = { trigger: null, tokensBefore: null, tokensAfter: null, summary: 'unstored', kept: {} };

export function readBoundary(line: Line): void {
  const { value, ref, key, at, state, thread, session } = line;
  thread.boundary = key;
  if (session.copy(key, ref)) return;
  const metadata = asObject(value.compactMetadata);
  const compaction: Compaction = {
    trigger: metadata.trigger === 'manual' || metadata.trigger === 'auto' ? metadata.trigger : null,
    tokensBefore: asCount(metadata.preTokens) ?? null,
    tokensAfter: asCount(metadata.postTokens) ?? null,
    summary: 'unstored',
    kept: keptBy(line, metadata),
  };
  markRewindBeforeCompacting(line, metadata, compaction.kept);
  session.add(key, { kind: 'compaction', text: '', at, compaction }, ref);
  if (!thread.isSubagent) state.hasCompacted = true;
}

function keptBy({ thread, session }: Line, metadata: JsonObject): KeptContext {
  const calls = new Map(thread.calls);
  const eventKey = (uuid: string): string[] => {
    const key = calls.get(uuid) ?? uuid;
    return session.get(key) ? [key] : [];
  };
  const uuids = asStrings(asObject(metadata.preservedMessages).uuids);
  if (uuids.length > 0) return { eventKeys: uuids.flatMap(eventKey) };
  const head = asString(asObject(metadata.preservedSegment).headUuid);
  const [fromKey] = head === undefined ? [] : eventKey(head);
  return fromKey === undefined ? {} : { fromKey };
}

export function readSummary(line: Line, stored: string): void {
  const { ref, at, thread, session } = line;
  const text = summaryText(stored);
  // Early releases wrote no boundary.
  const key = thread.boundary ?? line.key;
  const known = session.get(key);
  thread.boundary = undefined;
  if (known?.kind !== 'compaction') {
    session.add(key, { kind: 'compaction', text, at, compaction: { ...UNDESCRIBED, summary: 'readable' } }, ref);
  } else if (known.compaction.summary === 'readable') {
    session.copy(key, ref);
  } else {
    session.revise(key, { ...known, text, compaction: { ...known.compaction, summary: 'readable' } }, ref);
  }
  noteSaid(thread, stored, key, false);
}

/** An `Analysis:` part stays, because the model is sent it too. */
function summaryText(stored: string): string {
  const { rest } = peelTags(stored.replace(PREAMBLE, ''), ['system-reminder']);
  const lines = rest.replace(/^Summary:\s*/, '').split('\n');
  const isAdvice = (text: string): boolean => !text.trim() || ADVICE.some((start) => text.startsWith(start));
  return lines.slice(0, lines.findLastIndex((text) => !isAdvice(text)) + 1).join('\n');
}
