import type { EventBody, EventKind, FileEdit, ToolCall } from '../../../shared/events.ts';
import { spacedWords } from '../../../shared/search/words.ts';
import { plainText } from '../../../shared/text.ts';
import type { TextField } from '../../../shared/timeline.ts';
import { CLASSES } from './schema.ts';

const CLASS_OF_KIND = {
  prompt: CLASSES.said,
  reply: CLASSES.said,
  reasoning: CLASSES.aside,
  compaction: CLASSES.aside,
  tool: CLASSES.work,
  context: CLASSES.work,
  notice: CLASSES.work,
} satisfies Record<EventKind, string>;

export function classOf(kind: EventKind): string {
  return CLASS_OF_KIND[kind];
}

export interface EventText {
  readonly text: string;
  /** A tool's `call` and `file` count for more than the `body` that came of it. */
  readonly column: 'body' | 'call' | 'file';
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
          { text: event.text, column: 'body', field: 'text' },
        ];
  return texts.filter(({ text }) => text !== '');
}

function requestOf(call: ToolCall): EventText[] {
  const { edits = [], todos = [] } = call;
  const paths = new Set([call.path, ...edits.flatMap(({ path, movedTo }) => [path, movedTo])]);
  return [
    // Other names, such as Read, would match every call of their kind.
    { text: call.action === 'other' ? call.name : '', column: 'call' },
    ...[...paths].map((path): EventText => ({ text: path ?? '', column: 'file' })),
    { text: call.command ?? '', column: 'call', field: 'command' },
    { text: call.subject ?? '', column: 'call', field: 'subject' },
    { text: call.input ?? '', column: 'body', field: 'input' },
    { text: edits.map(changeOf).join('\n'), column: 'body' },
    { text: todos.map(({ text }) => text).join('\n'), column: 'body' },
  ];
}

function changeOf({ patch, replacements, contentAfter }: FileEdit): string {
  const lines = patch?.replace(/^@@.*\n?/gm, '');
  return lines || replacements?.map(({ before, after }) => `${before}\n${after}`).join('\n') || contentAfter || '';
}

function resultOf({ fileContent }: ToolCall, text: string, isLarge: boolean): EventText {
  return fileContent && !(isLarge && text)
    ? { text: fileContent, column: 'body' }
    : { text, column: 'body', field: 'text' };
}

const NOT_PLAIN_ASCII = /[^\t\n -~]/;

function unescaped({ text, field }: Pick<EventText, 'text' | 'field'>): string {
  const isJson = field === 'input' && /^\s*[[{]/.test(text);
  return isJson ? text.replace(/\\(.)/g, (_, next: string) => ('nrt'.includes(next) ? ' ' : next)) : text;
}

function withoutControls(text: string): string {
  return plainText(text.replace(/[\r\0\f\v]/g, ' '));
}

/** The text as it reads: a colour code or an escaped line end must not become part of the next word. */
export function readableText(stored: Pick<EventText, 'text' | 'field'>): string {
  const text = unescaped(stored);
  return NOT_PLAIN_ASCII.test(text) ? withoutControls(text) : text;
}

export type Columns = readonly [body: string, call: string, file: string];

/** An event's readable texts, as the search index takes them. */
export function columnsOf(event: EventBody, isLarge: boolean): Columns {
  const columns = { body: '', call: '', file: '' };
  for (const stored of textsOf(event, isLarge)) {
    const text = unescaped(stored);
    const words = NOT_PLAIN_ASCII.test(text) ? spacedWords(withoutControls(text)) : text;
    columns[stored.column] += columns[stored.column] ? `\n${words}` : words;
  }
  return [columns.body, columns.call, columns.file];
}
