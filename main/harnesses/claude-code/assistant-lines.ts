import { asNumber, asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { blocksOf, textOf } from '../common/content-blocks.ts';
import { within } from '../decoder.ts';
import { addEvent, tieEarlyCopies } from './copies.ts';
import { COUNT_UNREADABLE, requestOf, SYNTHETIC_MODEL } from './requests.ts';
import { noteRequest } from './side-usage.ts';
import { type Line, pushRecent } from './state.ts';
import { readToolResult } from './tool-results.ts';
import { describeCall } from './tools.ts';

/** Fillers that keep the turns alternating. Nobody is shown them. */
const PLACEHOLDERS = new Set(['(no content)', 'No response requested.']);
const CALL_BLOCKS = new Set(['tool_use', 'server_tool_use', 'mcp_tool_use']);
const RECENT_CALLS = { main: 200, subagent: 16 };

export function readAssistantLine(line: Line): void {
  const { value, ref, thread, session } = line;
  const message = asObject(value.message);
  if (message.content === undefined) line.out.problem('The assistant line has no message content.', ref);
  if (message.model === SYNTHETIC_MODEL || value.isApiErrorMessage === true) {
    readHarnessMessage(line, textOf(message.content));
    return;
  }
  if (thread.told.rateLimited) {
    thread.told.rateLimited = false;
    session.describe({ rateLimit: null });
  }
  const blocks = blocksOf(message.content);
  // The line's own key goes to its reply, since titles and compactions name events by it.
  const principal = Math.max(
    0,
    blocks.findLastIndex(({ type }) => type === 'text'),
  );
  blocks.forEach((block, index) => {
    const piece = blocks.length === 1 ? ref : within(ref, `/message/content/${index}`, block);
    readBlock(line, block, index === principal ? line.key : `${line.key}:${index}`, piece);
  });
  const paid = requestOf(value, line.at);
  if (!paid) return;
  if (paid.request.caveat === COUNT_UNREADABLE) line.out.problem(COUNT_UNREADABLE, ref);
  session.request(paid.key, paid.request, ref);
  noteRequest(line.state, line.at);
}

function readBlock(line: Line, block: JsonObject, key: string, ref: RecordRef): void {
  const type = asString(block.type) ?? '(no type)';
  if (type === 'text' || type === 'thinking') {
    const text = asString(block[type]) ?? '';
    const model = asString(asObject(line.value.message).model);
    if (!text.trim() || text === '(no content)') return;
    addEvent(line, key, { kind: type === 'text' ? 'reply' : 'reasoning', text, at: line.at, model }, ref);
  } else if (CALL_BLOCKS.has(type)) {
    readCall(line, block, asString(block.id) ?? key, ref);
  } else if (type.endsWith('_tool_result')) {
    readToolResult(line, block, ref, undefined);
  } else if (type !== 'redacted_thinking') {
    line.out.unknown(`assistant/${type}`, ref);
  }
}

function readCall(line: Line, block: JsonObject, id: string, ref: RecordRef): void {
  const { state, thread, session, at } = line;
  if (session.copy(id, ref)) return;
  const tool = describeCall(asString(block.name) ?? 'unnamed tool', asObject(block.input));
  session.add(id, { kind: 'tool', text: '', at, tool }, ref);
  tieEarlyCopies(line, id, id);
  pushRecent(thread.calls, [line.key, id], thread.isSubagent ? RECENT_CALLS.subagent : RECENT_CALLS.main);
  if (tool.action === 'delegate') state.delegations[id] = { caller: thread.key, open: true };
}

function readHarnessMessage(line: Line, text: string): void {
  const { value, thread, session, at } = line;
  if (!text.trim() || PLACEHOLDERS.has(text)) return;
  // Release 1.0 put the time of the reset, in seconds, after a bar.
  const legacy = /^(Claude AI usage limit reached)\|(\d+)$/.exec(text);
  const limited = legacy !== null || value.error === 'rate_limit' || value.apiErrorStatus === 429;
  const isError = limited || value.isApiErrorMessage === true;
  const label = limited ? 'Rate limit' : isError ? 'API error' : 'Claude Code';
  addEvent(line, line.key, { kind: 'notice', label, isError, text: legacy?.[1] ?? text, at });
  if (!limited) return;
  const seconds = legacy ? Number(legacy[2]) : asNumber(asObject(value.quotaLimits).resetsAt);
  thread.told.rateLimited = true;
  session.describe({ rateLimit: { resetsAt: seconds === undefined ? null : asTime(seconds * 1000) } });
}
