/** The earliest releases wrote one document, with the messages in the shape of OpenAI's API. */
import { asArray, asObject, asObjects, asString, asTime, type JsonObject, parseJson } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { textOf } from '../common/content-blocks.ts';
import { peelTags } from '../common/tags.ts';
import { type Output, within } from '../decoder.ts';
import type { LogEvent } from './records.ts';

export function eventsOfDocument(document: JsonObject, ref: RecordRef, out: Output): LogEvent[] {
  if (!Array.isArray(document.chatMessages)) {
    out.unknown('document', ref);
    return [];
  }
  // The timeline is what the terminal showed of the same messages.
  if (document.timeline) out.repetition(within(ref, '/timeline', document.timeline));
  const shown = asObjects(document.timeline).filter(({ result }) => result);
  const failures = new Set(
    shown.filter(({ result }) => asObject(result).type !== 'success').map(({ callId }) => callId),
  );
  const { sessionId, startTime, selectedModel } = document;
  const start = { type: 'session.start', key: 'start', at: asTime(startTime), data: { sessionId, selectedModel }, ref };
  const messages = asArray(document.chatMessages).map((message, index) => ({
    key: `${asString(sessionId) ?? ref.part}/${index}`,
    at: null,
    ref: within(ref, `/chatMessages/${index}`, message),
    ...asEvent(asObject(message), failures),
  }));
  return [start, ...messages];
}

function asEvent(message: JsonObject, failures: ReadonlySet<unknown>): Pick<LogEvent, 'type' | 'data'> {
  const content = textOf(message.content);
  if (message.role === 'user') {
    return { type: 'user.message', data: { content: peelTags(content, ['current_datetime', 'reminder']).rest } };
  }
  if (message.role === 'tool') {
    const toolCallId = message.tool_call_id;
    return {
      type: 'tool.execution_complete',
      data: { toolCallId, success: !failures.has(toolCallId), result: { content } },
    };
  }
  const toolRequests = asObjects(message.tool_calls).map((call) => {
    const { name, arguments: text } = asObject(call.function);
    return { toolCallId: call.id, name, arguments: parseJson(text) ?? text };
  });
  return { type: `${String(message.role)}.message`, data: { content, toolRequests } };
}
