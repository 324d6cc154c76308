/** Describes a call from its arguments, for harnesses whose tools differ only in their names. */
import type { FileEdit, ToolAction, ToolCall } from '../../../shared/events.ts';
import { asString, type JsonObject, lookup } from '../../../shared/json.ts';

/** A harness's names for its tools and their arguments. Of several names for a field, the first that is there counts. */
export interface ToolDialect {
  readonly actions: Readonly<Record<string, ToolAction>>;
  readonly path: readonly string[];
  /** An edit's old text, its new text, and the flag for every occurrence. */
  readonly replacement: readonly [before: string, after: string, all?: string];
  /** The whole text of a file that is written. */
  readonly content: string;
}

const SUBJECT_FIELDS = ['pattern', 'query', 'url', 'description'];

export function describeCallIn(dialect: ToolDialect, name: string, input: JsonObject): ToolCall {
  const action = lookup(dialect.actions, name) ?? 'other';
  const call = { name, action, outcome: 'none' } as const;
  const first = (fields: readonly string[]): string | undefined =>
    fields.map((field) => asString(input[field])).find(Boolean);
  const [path, subject] = [first(dialect.path), first(SUBJECT_FIELDS)];
  const edit = action === 'edit' && path !== undefined ? editOf(dialect, path, input) : undefined;

  if (edit) return { ...call, path, edits: [edit] };
  if (action === 'read') return { ...call, path, input: argumentsText(input, dialect.path) };
  if (action === 'delegate') return { ...call, subject: subject ?? asString(input.prompt), input: first(['prompt']) };
  if (action !== 'shell') return { ...call, path, subject, input: argumentsText(input) };
  return {
    ...call,
    command: asString(input.command),
    subject,
    input: argumentsText(input, ['command', 'description']),
  };
}

/** All the arguments, unless they are only ones that other fields of the call show. */
export function argumentsText(input: JsonObject, shown: readonly string[] = []): string | undefined {
  return Object.keys(input).every((field) => shown.includes(field)) ? undefined : JSON.stringify(input, null, 2);
}

/** The hunks of one file's unified diff, without its header. */
export function hunksOfDiff(diff: unknown): string | undefined {
  const text = asString(diff) ?? '';
  const start = text.search(/^@@ -\d/m);
  return start < 0 ? undefined : text.slice(start);
}

function editOf({ replacement, content }: ToolDialect, path: string, input: JsonObject): FileEdit | undefined {
  const [before, after] = [asString(input[replacement[0]]), asString(input[replacement[1]])];
  // Replacing nothing is how these tools create a file.
  const written = before === '' ? after : asString(input[content]);
  if (written !== undefined) return { path, change: 'write', contentAfter: written };
  if (before === undefined || after === undefined) return undefined;
  const all = lookup(input, replacement[2]) === true || undefined;
  return { path, change: 'modify', replacements: [{ before, after, all }] };
}
