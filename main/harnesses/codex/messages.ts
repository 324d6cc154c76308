/** Prompts, replies and reasoning, from both of their copies. */
import { asObject, asObjects, asString, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { type ImageDraft, within } from '../decoder.ts';
import { readCompactionNotice, readSummaryAnswer, readSummaryMessage } from './compaction.ts';
import { cwdIn, imagesOf, injectedEvent, partKinds, splitEditorContext, splitUserMessage, textsOf } from './content.ts';
import { addEvent, type Content, digestOfText, type Line, restateEvent } from './line.ts';
import { awaitTwin, type Statement, takeTwin } from './pairing.ts';
import { pushBounded, type Side } from './state.ts';
import { COMPACTION_DONE, isCheckpoint, isSummaryMessage, isSummaryRequest } from './summaries.ts';
import { noteAnswer, noteWork } from './turns.ts';

/** More than anyone rewinds at once. */
const PROMPTS_KEPT = 100;
const CITATIONS = /\s*<oai-mem-citation>.*?<\/oai-mem-citation>/gs;
const MAIL_HEADER = /^Message Type: (\w+)\n.*?Payload:\n?/s;

export function readMessage(line: Line, message: JsonObject): void {
  if (message.role === 'user') readUserMessage(line, message);
  else if (message.role === 'assistant') readReply(line, 'model', textsOf(message.content).join('\n'), message);
  else if (message.role === 'developer' || message.role === 'system') readDeveloperMessage(line, message);
  else line.out.unknown(`message/${asString(message.role) ?? '(no role)'}`, line.ref);
}

export function readShownPrompt(line: Line, event: JsonObject): void {
  const text = textsOf(event.message ?? event.content).join('\n');
  // Early releases showed injected messages too, and said so.
  if ((event.kind ?? 'plain') !== 'plain' || isSummaryRequest(text)) {
    line.out.repetition(line.ref);
    return;
  }
  line.state.showsPrompts = true;
  readPrompt(line, text, imagesOf(event.content), { side: 'display' });
}

export function readShownReply(line: Line, event: JsonObject): void {
  const text = textsOf(event.message ?? event.content).join('\n');
  if (text === COMPACTION_DONE && line.state.compaction) readCompactionNotice(line);
  else readReply(line, 'display', text, event);
}

export function readReasoning(line: Line, item: JsonObject): void {
  readThoughts(line, 'model', item, line.payloadPointer, ['summary', 'content']);
}

export function readShownReasoning(line: Line, event: JsonObject): void {
  if (typeof event.text === 'string') readThought(line, 'display', event.text, line.ref);
  else readThoughts(line, 'display', event, '/payload/item', ['summary_text', 'raw_content']);
}

/** A message between agents: a subagent's task, or its answer. */
export function readAgentMail(line: Line, mail: JsonObject): void {
  const { state } = line;
  const whole = textsOf(mail.content).join('\n');
  const [header = '', type] = MAIL_HEADER.exec(whole) ?? [];
  const text = whole.slice(header.length).trim();
  const author = asString(mail.author) ?? 'another agent';
  noteWork(line);
  if (type === 'NEW_TASK' && text) {
    readPrompt(line, text, [], { side: 'model' });
    return;
  }
  // With an encrypted task there is no prompt to make a title from, but the agent is named after its task.
  if (type === 'NEW_TASK') state.title ??= asString(mail.recipient)?.split('/').at(-1)?.replaceAll('_', ' ');
  const label = `${type === 'NEW_TASK' ? 'Task' : 'Message'} from ${author}`;
  addEvent(line, { kind: 'context', label, text: text || 'Codex stores this message encrypted.' });
}

function readUserMessage(line: Line, message: JsonObject): void {
  const { state } = line;
  const { text, images, injected, isLabelled } = splitUserMessage(message);
  const first = text || injected[0] || '';
  if (isSummaryRequest(first)) {
    state.expectsSummary = true;
    line.out.instructions(line.ref);
    return;
  }
  if (isSummaryMessage(first) && !(isLabelled && text)) {
    readSummaryMessage(line, first);
    return;
  }
  const hasPrompt = text !== '' || images.length > 0;
  for (const part of injected) {
    const index = asObjects(message.content).findIndex((other) => other.text === part);
    const isAlone = injected.length === 1 && !hasPrompt;
    const ref = isAlone ? line.ref : within(line.ref, `${line.payloadPointer}/content/${index}`, part);
    readInjected(line, part, ref, isLabelled);
  }
  if (hasPrompt) readPrompt(line, text, images, { side: 'model', guess: isLabelled ? undefined : 'typed' });
}

function readInjected(line: Line, text: string, ref: RecordRef, isLabelled: boolean): void {
  const { state } = line;
  if (state.cwd === undefined) {
    state.cwd = cwdIn(text);
    line.session.describe({ cwd: state.cwd });
  }
  const key = addEvent(line, injectedEvent(text), ref);
  if (!isLabelled)
    awaitTwin(state, { key, kind: 'prompt', side: 'model', digest: digestOfText(text), guess: 'injected' });
}

/** Nearly all are the standing system prompt. What a hook adds belongs to the conversation. */
function readDeveloperMessage(line: Line, message: JsonObject): void {
  const text = textsOf(message.content).join('\n');
  const origins = asObjects(asObject(message.internal_chat_message_metadata_passthrough).content_item_metadata);
  const isFromHook = origins.some(({ provenance }) => asObject(provenance).hook === true);
  const isUnmarked = partKinds(message).length === 0 && /^\s*[^<\s]/.test(text);
  if (isFromHook || isUnmarked)
    addEvent(line, { kind: 'context', label: isFromHook ? 'Hook' : 'Developer message', text });
  else line.out.instructions(line.ref);
}

function readPrompt(
  line: Line,
  whole: string,
  images: readonly ImageDraft[],
  from: Pick<Statement, 'side' | 'guess'>,
): void {
  const { state } = line;
  const { editorContext, request } = splitEditorContext(whole);
  const prompt: Content = { kind: 'prompt', text: request, ...(images.length > 0 && { images }) };
  const statement: Statement = { kind: 'prompt', digest: digestOfText(whole), ...from };
  const twin = takeTwin(state, statement);
  if (twin && twin.guess !== 'injected') {
    if (from.side === 'model') restateEvent(line, twin.key, prompt);
    else line.session.copy(twin.key, line.ref);
    return;
  }
  if (!twin && request.trim() === '' && images.length === 0) return;
  noteWork(line);
  state.expectsSummary = false;
  state.unpaired = state.unpaired.filter(({ kind }) => kind === 'prompt');
  if (editorContext) {
    const ref = within(line.ref, line.payloadPointer, editorContext);
    addEvent(line, { kind: 'context', label: 'Editor context', text: editorContext }, ref);
  }
  const key = twin?.key ?? addEvent(line, prompt);
  if (twin) restateEvent(line, key, prompt);
  else awaitTwin(state, { ...statement, key });
  pushBounded(state.prompts, { key, digest: statement.digest }, PROMPTS_KEPT);
}

function readReply(line: Line, side: Side, whole: string, item: JsonObject): void {
  const { state } = line;
  const text = whole.replace(CITATIONS, '');
  if (text.trim() === '') return;
  noteAnswer(line);
  const statement: Statement = { kind: 'reply', side, digest: digestOfText(text), id: asString(item.id) || undefined };
  const reply: Content = { kind: 'reply', text, model: state.model };
  const twin = takeTwin(state, statement);
  if (twin) {
    // The model's copy is the whole of what it said.
    if (side === 'model' && twin.digest !== statement.digest) restateEvent(line, twin.key, reply);
    else line.session.copy(twin.key, line.ref);
    return;
  }
  const isSummary = line.isSummary || state.expectsSummary || isCheckpoint(text);
  if (!isSummary) state.compaction = undefined;
  const key = isSummary ? readSummaryAnswer(line, text) : addEvent(line, reply);
  awaitTwin(state, { ...statement, key });
  state.lastReply = { key, digest: statement.digest };
}

/** Each part is an event, since legacy files have a display copy for each. */
function readThoughts(line: Line, side: Side, item: JsonObject, pointer: string, fields: readonly string[]): void {
  const thoughts = fields.flatMap((field) =>
    textsOf(item[field]).map((text, index) => ({ text, pointer: `${pointer}/${field}/${index}` })),
  );
  for (const thought of thoughts) {
    readThought(
      line,
      side,
      thought.text,
      thoughts.length > 1 ? within(line.ref, thought.pointer, thought.text) : line.ref,
    );
  }
}

function readThought(line: Line, side: Side, text: string, ref: RecordRef): void {
  const { state } = line;
  if (text.trim() === '') return;
  noteAnswer(line);
  const statement: Statement = { kind: 'reasoning', side, digest: digestOfText(text) };
  const twin = takeTwin(state, statement);
  if (twin) line.session.copy(twin.key, ref);
  else awaitTwin(state, { ...statement, key: addEvent(line, { kind: 'reasoning', text, model: state.model }, ref) });
}
