import { asCount, asObject, asString, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { unreadableCount } from '../common/token-counts.ts';
import type { Output, SessionOutput, UndatedDraft } from '../decoder.ts';

export interface Call {
  readonly key: string;
  readonly at: number | null;
  startedAt?: number | null;
  endedAt?: number | null;
}

/** What has been streamed of one block of a response. */
export interface StreamedBlock {
  text: string;
  whole?: RecordRef;
}

export interface State {
  readonly hints: Readonly<Record<string, string>>;
  key: string;
  header?: JsonObject;
  hasLabel: boolean;
  /** The keys of the events in each message that the model is still sent, by `seq`. */
  readonly context: Map<unknown, string[]>;
  /** The latest call with each id. */
  readonly calls: Map<unknown, Call>;
  readonly delegations: Call[];
  /** Messages that wait in the inbox, by id. */
  readonly queued: Map<unknown, { readonly line: Line; readonly message: JsonObject; readonly refs: RecordRef[] }>;
  /** The key of the prompt with each `seq`. */
  readonly prompts: Map<unknown, string>;
  /** By block index, until their message comes. */
  readonly streamed: Map<unknown, StreamedBlock>;
  firstChunk?: Line;
  latestTodoCall?: string;
  isManualCompaction?: boolean;
}

/** One event of the log while it is decoded. */
export interface Line {
  readonly state: State;
  readonly out: Output;
  readonly session: SessionOutput;
  readonly value: JsonObject;
  readonly data: JsonObject;
  readonly ref: RecordRef;
  readonly at: number | null;
  readonly copied: boolean;
}

export function emit(line: Line, key: string, event: UndatedDraft, ref: RecordRef = line.ref): string {
  line.session.add(key, { ...event, at: line.at, copied: line.copied }, ref);
  return key;
}

/** For a record without an id. Unlike `seq`, a time is the same in a fork and after a conversion. */
export function freshKey(line: Line, kind: string): string {
  const base = `${kind}@${line.at}`;
  let key = base;
  for (let count = 2; line.session.get(key); count++) key = `${base}#${count}`;
  return key;
}

export function notify(line: Line, label: string, text: string, isError?: true): void {
  emit(line, freshKey(line, label), { kind: 'notice', label, text, isError });
}

export function countRequest(line: Line, key: string, model: unknown, scope?: 'side'): void {
  const usage = asObject(line.data.usage);
  const problem = unreadableCount(usage, ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens']);
  if (problem) line.out.problem(problem, line.ref);
  const [input, output] = [asCount(usage.inputTokens), asCount(usage.outputTokens)];
  if (problem || (input === undefined && output === undefined)) return;
  const tokens = {
    input: input ?? 0,
    output: output ?? 0,
    cacheRead: asCount(usage.cacheReadTokens) ?? null,
    cacheWrite: asCount(usage.cacheWriteTokens) ?? null,
  };
  line.session.request(
    key,
    { ...tokens, at: line.at, model: asString(model) ?? null, scope, copied: line.copied },
    line.ref,
  );
}
