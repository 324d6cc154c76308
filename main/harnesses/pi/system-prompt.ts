import { asObject, asString, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { within } from '../decoder.ts';
import { type Entry, emit } from './entry.ts';

const OPENING = /^<project_instructions path="([^"\n]*)">\n/;

/** The system prompt is no event, but the instruction files that it quotes are the user's own rules. */
export function takeSystemMessage(entry: Entry, message: JsonObject, ref: RecordRef): void {
  entry.out.instructions(ref);
  const files = asString(asObject(message.sections).project_context) ?? '';
  for (const piece of files.split(/^(?=<project_instructions )/m)) {
    const [opening, label] = OPENING.exec(piece) ?? [];
    const end = piece.lastIndexOf('</project_instructions>');
    if (!opening || !label || end < 0) continue;
    const pointer = `${ref.pointer ? '' : '/message'}/sections/project_context`;
    const text = piece.slice(opening.length, end).trim();
    emit(entry, { kind: 'context', label, text, anchor: true }, within(ref, pointer, files));
  }
}
