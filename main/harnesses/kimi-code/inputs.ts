/** What is put before the model: prompts, in up to three copies, and injected context. */
import { asObject, asString, type JsonObject } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';
import { peelTags } from '../common/tags.ts';
import type { EventDraft } from '../decoder.ts';
import { imagesIn } from './content.ts';
import { addEvent, type Line } from './state.ts';

const REMEMBERED_INPUTS = 32;

function inputEvent({ at, ref }: Line, content: unknown, origin: JsonObject): EventDraft | undefined {
  const whole = textOf(content);
  const images = imagesIn(content, ref.part);
  if (whole.trim() === '' && images.length === 0) return undefined;
  const kind = asString(origin.kind) ?? 'user';
  const { rest, spans } = peelTags(whole, ['system-reminder', 'git-context']);
  if (kind === 'user' || (kind === 'system_trigger' && origin.name === 'subagent')) {
    if (rest.trim() !== '' || images.length > 0) return { kind: 'prompt', text: rest, at, images };
  }
  if (kind === 'shell_command') return { kind: 'notice', label: 'Command', text: whole, at };
  const name = (asString(origin.variant) ?? (kind === 'user' ? 'reminder' : kind)).replaceAll('_', ' ');
  const text = rest.trim() === '' ? spans.map((span) => span.text).join('\n\n') : whole;
  return { kind: 'context', label: name.charAt(0).toUpperCase() + name.slice(1), text, at, images };
}

/** `turn.prompt`, or `turn.steer` for text that was typed during a turn. */
export function readTurnInput(line: Line): void {
  const { value, agent } = line;
  if (value.type === 'turn.prompt') Object.assign(agent, { calls: [], steps: [], step: [] });
  const event = inputEvent(line, value.input, asObject(value.origin));
  if (!event) return;
  const key = addEvent(line, event);
  const id = asString(value.promptId);
  agent.waiting = [...agent.waiting.slice(-REMEMBERED_INPUTS), [key, id ?? null]];
  if (id) agent.inputs = [...agent.inputs.slice(-REMEMBERED_INPUTS), [id, key]];
}

/** A user message enters the context. It is the copy of an input that waits, or else stands alone. */
export function readUserMessage(line: Line, message: JsonObject): void {
  const { agent, session, ref } = line;
  const event = inputEvent(line, message.content, asObject(message.origin));
  if (!event) {
    agent.context.push(null);
    return;
  }
  const place = waitingPlace(line, event, asString(message.id));
  const [copied] = place < 0 ? [] : agent.waiting.splice(place, 1);
  if (copied) session.copy(copied[0], ref);
  const key = copied?.[0] ?? addEvent(line, event);
  if (event.kind === 'prompt') agent.prompts.push({ key, at: agent.context.length });
  agent.context.push(key);
}

/** Without ids, the words choose among the inputs that wait. A prompt whose copy differs is still the latest one. */
function waitingPlace({ agent, session }: Line, event: EventDraft, id: string | undefined): number {
  const place = agent.waiting.findIndex(([key, own]) =>
    own && id ? own === id : session.get(key)?.text === event.text,
  );
  if (place >= 0 || event.kind !== 'prompt') return place;
  return agent.waiting.findLastIndex(([key, own]) => !(own && id) && session.get(key)?.kind === 'prompt');
}
