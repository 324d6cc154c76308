/** The lossy copy under `agent-transcripts`, as JSON Lines or in the older plain text. */
import { asObject, asString, type JsonObject, parseJson } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { blocksOf, textOf } from '../common/content-blocks.ts';
import type { Output, SessionOutput } from '../decoder.ts';
import { isSummary, MessageReader } from './messages.ts';
import { align, type Entry, entryOf, weave } from './timeline.ts';

/** Stands for reasoning that was left out. */
const REDACTED = /\[REDACTED\]\s*$/;
const SPEAKER = /^(user|assistant):\s*$/;
const BLOCK = /^\[(Thinking|Tool call|Tool result)\] ?(.*)$/;
const ARGUMENT = /^ {2}([\w-]+): ?(.*)$/;

interface Block {
  readonly type: string;
  readonly lines: string[];
  ref: RecordRef;
}

/** The timeline with the transcript tied to it as copies, or the transcript itself where there is no timeline. */
export function withTranscript(
  timeline: readonly Entry[],
  lines: readonly SourceRecord[],
  session: SessionOutput,
  out: Output,
): Entry[] {
  const reader = new MessageReader(out);
  const entries = lines[0]?.ref.part.endsWith('.txt')
    ? textBlocks(lines).flatMap((block) => blockEntries(block, reader))
    : lines.flatMap(({ value, ref }) => lineEntries(asObject(value), ref, reader, out));
  if (timeline.every(({ draft }) => draft.kind === 'context' || draft.kind === 'notice')) {
    if (entries.length > 0) session.describe({ isSecondHand: true });
    return [...timeline, ...entries];
  }
  align(timeline, entries);
  return weave(timeline, entries, () => false, out);
}

function lineEntries(line: JsonObject, ref: RecordRef, reader: MessageReader, out: Output): Entry[] {
  const { content } = asObject(line.message);
  if (line.role === 'user') return userEntries(content, ref, reader);
  if (line.role !== undefined) {
    const parts = blocksOf(content).map((part) =>
      typeof part.text === 'string' ? { ...part, text: part.text.replace(REDACTED, '').trimEnd() } : part,
    );
    return reader.read({ role: line.role, content: parts }, ref, '/message/content');
  }
  if (line.type !== 'turn_ended') out.unknown(asString(line.type) ?? 'line without a role', ref);
  else if (line.status !== 'success') {
    const text = asString(line.error) ?? asString(line.status) ?? '';
    return [entryOf({ kind: 'notice', label: 'Turn ended', text, at: null, isError: line.status === 'error' }, ref)];
  }
  return [];
}

/** A transcript leaves injected messages out, so bare text in it is a prompt, such as a subagent's task. */
function userEntries(content: unknown, ref: RecordRef, reader: MessageReader): Entry[] {
  const message = { role: 'user', content };
  const text = textOf(content).trim();
  const isBare = text !== '' && !text.startsWith('<') && !text.includes('<user_query>') && !isSummary(message);
  return isBare ? [entryOf({ kind: 'prompt', text, at: null }, ref)] : reader.read(message, ref);
}

function textBlocks(records: readonly SourceRecord[]): Block[] {
  const blocks: Block[] = [];
  let inQuery = false;
  for (const { value, ref } of records) {
    const line = (asString(value) ?? '').replace(/\r$/, '');
    const open = blocks.at(-1);
    const speaker = inQuery ? undefined : SPEAKER.exec(line)?.[1];
    const marked = open?.type === 'user' ? null : BLOCK.exec(line);
    // Nothing marks the end of a thought: the text after its first paragraph is taken for the reply.
    const endsThought = open?.type === 'Thinking' && line === '';
    if (speaker || endsThought) blocks.push({ type: speaker ?? 'assistant', lines: [], ref });
    else if (marked) blocks.push({ type: marked[1] ?? '', lines: [marked[2] ?? ''], ref });
    else if (open) {
      open.lines.push(line);
      open.ref = { ...open.ref, bytes: open.ref.bytes + ref.bytes };
    }
    if (open?.type === 'user') inQuery = (inQuery || line.includes('<user_query>')) && !line.includes('</user_query>');
  }
  return blocks;
}

function blockEntries({ type, lines, ref }: Block, reader: MessageReader): Entry[] {
  const text = lines.join('\n').trim();
  if (type === 'user') return userEntries(text, ref, reader);
  const [name = '', ...rest] = lines;
  if (type === 'Tool result') {
    // It has no id and no outcome, so it is shown as it stands and joined to no call.
    const result = rest.join('\n').trim();
    return result ? [entryOf({ kind: 'context', label: `Result of ${name.trim()}`, text: result, at: null }, ref)] : [];
  }
  const part =
    type === 'Tool call'
      ? { type: 'tool_use', name: name.trim(), input: argumentsOf(rest) }
      : { type: type === 'Thinking' ? 'reasoning' : 'text', text };
  return reader.read({ role: 'assistant', content: [part] }, ref);
}

function argumentsOf(lines: readonly string[]): JsonObject {
  const pairs: [name: string, lines: string[]][] = [];
  for (const line of lines) {
    const [, name, value = ''] = ARGUMENT.exec(line) ?? [];
    if (name) pairs.push([name, [value]]);
    else pairs.at(-1)?.[1].push(line);
  }
  return Object.fromEntries(
    pairs.map(([name, value]) => {
      const text = value.join('\n').trimEnd();
      return [name, name === 'todos' || name === 'merge' ? parseJson(text) : text];
    }),
  );
}
