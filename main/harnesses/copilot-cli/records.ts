/** Gathers a session's records. The log is decoded last, since the databases know of turns that it has lost. */
import { parse as parseYaml } from 'yaml';
import { asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { SourceRecord } from '../../stores/source.ts';
import type { Output } from '../decoder.ts';
import { eventsOfDocument } from './early-document.ts';
import { WORKSPACE_FILE } from './layout.ts';

export interface LogEvent {
  readonly type: string;
  readonly key: string;
  readonly at: number | null;
  readonly agentId?: string;
  readonly data: JsonObject;
  readonly ref: RecordRef;
}

export interface StoredRow {
  readonly row: JsonObject;
  readonly ref: RecordRef;
}

export interface Gathered {
  readonly nameOnDisk: string;
  readonly events: LogEvent[];
  readonly turns: StoredRow[];
  readonly usage: StoredRow[];
  readonly todos: StoredRow[];
  /** By their numbers. */
  readonly checkpoints: Map<number, RecordRef>;
  workspace: JsonObject;
}

export function gather(state: Gathered, { ref, value }: SourceRecord, out: Output): void {
  const record = asObject(value);
  const table = ref.row?.split('/')[0];
  if (table) state[table === 'turns' || table === 'todos' ? table : 'usage'].push({ row: record, ref });
  else if (ref.part.endsWith(WORKSPACE_FILE)) state.workspace = workspaceOf(String(value), ref, out);
  else if (ref.part.endsWith('.md'))
    state.checkpoints.set(Number(/(?:^|\/)checkpoints\/(\d+)/.exec(ref.part)?.[1]), ref);
  else if (ref.line === undefined) for (const event of eventsOfDocument(record, ref, out)) state.events.push(event);
  // Around a compaction, these state the whole conversation again.
  else if (String(record.type).startsWith('model.')) out.repetition(ref);
  else {
    const [type, key] = [String(record.type), asString(record.id) ?? `line ${ref.line}`];
    state.events.push({
      type,
      key,
      at: asTime(record.timestamp),
      agentId: asString(record.agentId),
      data: asObject(record.data),
      ref,
    });
  }
}

function workspaceOf(text: string, ref: RecordRef, out: Output): JsonObject {
  try {
    // Every value is text, even a title such as `404`.
    return asObject(parseYaml(text, { schema: 'failsafe', logLevel: 'error' }));
  } catch {
    out.problem("Not valid YAML, so the session's title is missing", ref);
    return {};
  }
}
