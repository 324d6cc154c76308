import { asObject, asString, type JsonObject } from '../../../shared/json.ts';
import { blocksOf, imagesOf, textOf, textsOf } from '../common/content-blocks.ts';
import { within } from '../decoder.ts';
import { readSummary } from './compactions.ts';
import { addEvent, addTypedEvent } from './copies.ts';
import { noteOwnInput } from './facts.ts';
import { markRewind } from './rewinds.ts';
import type { Line } from './state.ts';
import { linkByTask } from './threads.ts';
import { readToolResult } from './tool-results.ts';
import { COMMAND_LABEL, isCaveat, splitUserText, type UserText } from './user-text.ts';

const KNOWN_BLOCKS = new Set(['text', 'image', 'document', 'tool_result']);

export function readUserLine(line: Line): void {
  const { value, ref, out } = line;
  const { content } = asObject(value.message);
  if (typeof content !== 'string' && !Array.isArray(content)) {
    out.problem('The user line has no message content.', ref);
    return;
  }
  if (value.isCompactSummary === true) {
    readSummary(line, textOf(content));
    return;
  }
  const blocks = blocksOf(content);
  let hasResults = false;
  blocks.forEach((block, index) => {
    if (!KNOWN_BLOCKS.has(String(block.type))) out.unknown(`user/${block.type}`, ref);
    if (block.type !== 'tool_result') return;
    const piece = blocks.length === 1 ? ref : within(ref, `/message/content/${index}`, block);
    // A line has one structured result, so it is of no use where several calls answer at once.
    const alone = blocks.filter(({ type }) => type === 'tool_result').length === 1;
    readToolResult(line, block, piece, alone ? value.toolUseResult : undefined);
    hasResults = true;
  });
  if (hasResults && blocks.length === 1) return;
  readUserContent(line, content, !hasResults && isFromPerson(line, value));
}

/** A subagent's prompts come from its caller, whatever origin they state. */
export function isFromPerson({ thread }: Line, message: JsonObject): boolean {
  const origin = asString(asObject(message.origin).kind) ?? 'human';
  return message.isMeta !== true && (origin === 'human' || (thread.isSubagent && origin !== 'task-notification'));
}

/** Adds the events of one message: a prompt or a notice, and whatever was injected around it. */
export function readUserContent(line: Line, content: unknown, fromPerson: boolean): void {
  const texts = textsOf(content);
  if (!fromPerson && texts.length === 1 && isCaveat(texts[0] ?? '')) {
    markRewind(line, false);
    line.out.instructions(line.ref);
    return;
  }
  const pieces = texts.filter((text) => !text.startsWith('<local-command-caveat>')).map(splitUserText);
  const bodies = pieces.flatMap(({ body }) => body ?? []);
  const others = [...bodies.filter(({ kind }) => kind !== 'prompt'), ...pieces.flatMap(({ injected }) => injected)];
  const text = bodies.flatMap((body) => (body.kind === 'prompt' ? body.text : [])).join('\n');
  const images = imagesOf(content);
  const said: UserText = fromPerson ? { kind: 'prompt', text } : { kind: 'context', label: 'Injected text', text };
  const hasDocument = fromPerson && blocksOf(content).some(({ type }) => type === 'document');
  const principal = text || images.length > 0 || hasDocument ? said : others.shift();
  if (!principal || line.session.copy(line.key, line.ref)) return;

  const event = { ...principal, at: line.at, images: images.length > 0 ? images : undefined };
  if (principal.kind === 'prompt' || principal.label === COMMAND_LABEL) {
    if (!line.thread.isSubagent) noteOwnInput(line);
    else if (!line.thread.agentId && !line.value.parentUuid) linkByTask(line, text);
    markRewind(line, true);
    addTypedEvent(line, event);
  } else {
    addEvent(line, line.key, event, line.ref, texts[0]);
  }
  others.forEach((other, index) => {
    addEvent(line, `${line.key}:${index}`, { ...other, at: line.at }, within(line.ref, '/message/content', other.text));
  });
}
