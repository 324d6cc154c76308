/** One compaction event from all the lines that state it, and what the model still had after it. */
import type { Compaction, KeptContext } from '../../../shared/events.ts';
import { asArray, asObject, asObjects, asString, type JsonObject } from '../../../shared/json.ts';
import { within } from '../decoder.ts';
import { isAgentsFile, splitUserMessage, textsOf } from './content.ts';
import { addEvent, amendEvent, type Content, digestOfText, type Line, restateEvent } from './line.ts';
import { isSummaryMessage, withoutLeadIn } from './summaries.ts';

/** What a local compaction keeps, for records that do not quote it. */
const NEWEST_PROMPTS: KeptContext = { prompts: { newestTokens: 20_000 } };
const TRIGGERS = { started: 'manual', working: 'auto' } as const;

export function readCompacted(line: Line, record: JsonObject): void {
  const { state } = line;
  const history = Array.isArray(record.replacement_history) ? asObjects(record.replacement_history) : undefined;
  const quoted = history?.flatMap(keptTextsOf);
  const text = withoutLeadIn(asString(record.message) || quoted?.findLast(isSummaryMessage) || '');
  const kept = quoted ? { texts: quoted.filter((message) => !isSummaryMessage(message)) } : NEWEST_PROMPTS;
  const content = compactionEvent(line, text, summaryKind(text, history), kept);

  const earlier = state.compaction?.recorded === false ? state.compaction.key : summaryTakenForReply(line, text);
  if (earlier) restateEvent(line, earlier, content);
  state.compaction = { key: earlier ?? addEvent(line, content), recorded: true };
  state.expectsSummary = false;
  state.usage.context = state.usage.estimate;
  state.usage.estimate = undefined;
  tieQuotedMessages(line, record);
}

/** An encrypted summary as a response item. On its own, it does not tell what else was kept. */
export function readCompactionItem(line: Line): void {
  if (!copyOfOpenCompaction(line)) open(line, compactionEvent(line, '', 'encrypted', {}));
}

/** The user message that hands a summary back to the model. */
export function readSummaryMessage(line: Line, message: string): void {
  if (!copyOfOpenCompaction(line))
    open(line, compactionEvent(line, withoutLeadIn(message), 'readable', NEWEST_PROMPTS));
}

/** The model's answer to the request for a summary. Gives the key of its event. */
export function readSummaryAnswer(line: Line, text: string): string {
  const { state } = line;
  state.expectsSummary = false;
  if (state.compaction?.recorded && line.session.get(state.compaction.key)?.text === text.trim()) {
    line.session.copy(state.compaction.key, line.ref);
    return state.compaction.key;
  }
  // A release that marks the answer also writes `compacted`, and until it does, the history has not been replaced.
  if (line.isSummary) return open(line, { kind: 'notice', label: 'Summary for a compaction', text });
  return open(line, compactionEvent(line, text, 'readable', NEWEST_PROMPTS));
}

export function readCompactionNotice(line: Line): void {
  if (!copyOfOpenCompaction(line)) line.out.repetition(line.ref);
}

/** Adds what a later line of the same turn shows. */
export function amendCompaction(line: Line, facts: Partial<Compaction>): void {
  if (!line.state.compaction) return;
  amendEvent(line, line.state.compaction.key, (event) =>
    event.kind === 'compaction' ? { ...event, compaction: { ...event.compaction, ...facts } } : undefined,
  );
}

function open(line: Line, content: Content): string {
  const key = addEvent(line, content);
  line.state.compaction = { key, recorded: false };
  return key;
}

function copyOfOpenCompaction({ state, session, ref }: Line): boolean {
  return state.compaction !== undefined && session.copy(state.compaction.key, ref);
}

function compactionEvent({ state }: Line, text: string, summary: Compaction['summary'], kept: KeptContext): Content {
  const trigger = state.turn ? TRIGGERS[state.turn] : null;
  const { context = null, estimate = null } = state.usage;
  return {
    kind: 'compaction',
    text,
    compaction: { trigger, tokensBefore: context, tokensAfter: estimate, summary, kept },
  };
}

function summaryKind(text: string, history: readonly JsonObject[] | undefined): Compaction['summary'] {
  if (text) return 'readable';
  if (!history) return 'unstored';
  return history.some(isCompactionItem) ? 'encrypted' : 'none';
}

function isCompactionItem({ type }: JsonObject): boolean {
  return type === 'compaction' || type === 'compaction_summary';
}

/** Some releases store the summary as an unmarked assistant message, just before `compacted`. */
function summaryTakenForReply({ state }: Line, summary: string): string | undefined {
  const digest = digestOfText(summary);
  return state.unpaired.find((said) => said.key === state.latest && said.kind === 'reply' && said.digest === digest)
    ?.key;
}

function keptTextsOf(item: JsonObject): string[] {
  if (item.role === 'assistant') return textsOf(item.content);
  if (item.role !== 'user') return [];
  const { text, injected } = splitUserMessage(item);
  return [...injected.filter((part) => isAgentsFile(part) || isSummaryMessage(part)), ...(text ? [text] : [])];
}

/** Both lists run from old to new, so matching them from the end tells equal prompts apart. */
function tieQuotedMessages({ state, session, out, ref }: Line, record: JsonObject): void {
  let prompts = state.prompts;
  for (const [index, value] of [...asArray(record.replacement_history).entries()].reverse()) {
    const item = asObject(value);
    if (item.type !== 'message') continue;
    const piece = within(ref, `/payload/replacement_history/${index}`, item);
    const digest = item.role === 'user' ? digestOfText(splitUserMessage(item).text) : undefined;
    const position = prompts.findLastIndex((prompt) => prompt.digest === digest);
    const prompt = prompts[position];
    if (prompt) {
      session.copy(prompt.key, piece);
      prompts = prompts.slice(0, position);
    } else if (item.role === 'developer') out.instructions(piece);
    else out.repetition(piece);
  }
  // The model is not sent what this quotes, so it does not count as kept.
  if (record.retained_context) out.repetition(within(ref, '/payload/retained_context', record.retained_context));
}
