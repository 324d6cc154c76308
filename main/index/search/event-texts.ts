import type { EventBody, EventKind, FileEdit, ToolCall } from '../../../shared/events.ts';
import { plainText } from '../../../shared/text.ts';
import type { TextField } from '../../../shared/timeline.ts';

export const CONVERSATION_KINDS: readonly EventKind[] = ['prompt', 'reply', 'reasoning', 'compaction'];

export interface EventText {
  readonly text: string;
  /** `lead` is what was said or asked for, and counts for more than the `body` that came of it. */
  readonly column: 'body' | 'lead' | 'file';
  /** Where the timeline shows the text as this field of the event. */
  readonly field?: TextField;
}

/** An event's texts, each once, in the order in which the timeline shows them. */
export function textsOf(event: EventBody, isLarge: boolean): EventText[] {
  const texts: EventText[] =
    event.kind === 'tool'
      ? [...requestOf(event.tool), resultOf(event.tool, event.text, isLarge)]
      : [
          { text: 'label' in event ? event.label : '', column: 'body' },
          {
            text: event.text,
            column: event.kind === 'prompt' || event.kind === 'reply' ? 'lead' : 'body',
            field: 'text',
          },
        ];
  return texts.filter(({ text }) => text !== '');
}

function requestOf(call: ToolCall): EventText[] {
  const { edits = [], todos = [] } = call;
  const paths = new Set([call.path, ...edits.flatMap(({ path, movedTo }) => [path, movedTo])]);
  return [
    // Other names, such as Read, would match every call of their kind.
    { text: call.action === 'other' ? call.name : '', column: 'lead' },
    ...[...paths].map((path): EventText => ({ text: path ?? '', column: 'file' })),
    { text: call.command ?? '', column: 'lead', field: 'command' },
    { text: call.subject ?? '', column: 'lead', field: 'subject' },
    { text: call.input ?? '', column: 'body', field: 'input' },
    { text: edits.map(changeOf).join('\n'), column: 'body' },
    { text: todos.map(({ text }) => text).join('\n'), column: 'body' },
  ];
}

function changeOf({ patch, replacements, contentAfter }: FileEdit): string {
  return patch || replacements?.map(({ before, after }) => `${before}\n${after}`).join('\n') || contentAfter || '';
}

function resultOf({ fileContent }: ToolCall, text: string, isLarge: boolean): EventText {
  return fileContent && !(isLarge && text)
    ? { text: fileContent, column: 'body' }
    : { text, column: 'body', field: 'text' };
}

/** The text as it reads: a colour code or an escaped line end must not become part of the next word. */
export function readableText({ text, field }: Pick<EventText, 'text' | 'field'>): string {
  const isJson = field === 'input' && /^\s*[[{]/.test(text);
  const unescaped = isJson ? text.replace(/\\(.)/g, (_, next: string) => ('nrt'.includes(next) ? ' ' : next)) : text;
  return /[^\t\n -~]/.test(unescaped) ? plainText(unescaped.replace(/[\r\0\f\v]/g, ' ')) : unescaped;
}
