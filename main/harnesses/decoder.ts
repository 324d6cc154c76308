import type { EventBody, ToolCall } from '../../shared/events.ts';
import type { RecordRef } from '../../shared/records.ts';
import type { SessionFacts } from '../../shared/sessions.ts';
import type { ModelRequest } from '../../shared/usage.ts';
import { jsonBytes } from '../stores/json-size.ts';
import type { SourceRecord } from '../stores/source.ts';

/**
 * A pure fold over the records of one source. It never touches a file, so it runs alike on a live store,
 * on the archive and in a test.
 */
export interface Decoder<State = unknown> {
  /**
   * Whether decoding can stop after any record and go on later, in another process. `State` must then be small and
   * survive JSON, and the parts of a source can grow in any order. Otherwise every change decodes the source afresh,
   * and `State` may hold anything.
   */
  readonly resumable: boolean;
  start(hints: Readonly<Record<string, string>>): State;
  /** A record that is tied to no event and given no class counts as bookkeeping. */
  record(state: State, record: SourceRecord, out: Output): void;
  /** Called when all that is on disk has been read. For a resumable decoder, more records can follow. */
  settle?(state: State, out: Output): void;
}

export interface Output {
  /** `key` names the session among all of the harness's family, wherever its files lie: the native id, as a rule. */
  session(key: string): SessionOutput;
  /** The record holds a system prompt, tool definitions or the like, and is no event. */
  instructions(ref: RecordRef): void;
  /** The record repeats conversation, but no single event can be named. */
  repetition(ref: RecordRef): void;
  unknown(type: string, ref: RecordRef): void;
  problem(message: string, ref: RecordRef): void;
  /** The source rightly holds no conversation, so that is not worth a warning. */
  expectNoEvents(): void;
  /** Has a `replayable` part given again before `settle`, for one that came before the record that it belongs to. */
  readAgain(part: string): void;
  /** A title for whichever session in the same folder has this event, used where it has no title of its own. */
  titleByEvent(eventKey: string, title: string): void;
}

export type ImageDraft =
  /** Base64, or a data URL, exactly as it stands in a string of the record. */
  | { readonly mediaType: string; readonly data: string; readonly in?: RecordRef }
  /** The name of an `opaque` part that is the image. */
  | { readonly mediaType: string; readonly part: string };

interface Drafted {
  readonly images?: readonly ImageDraft[];
  /** Copied from the parent. It counts as inherited once the parent is found. */
  readonly copied?: boolean;
}

export type EventDraft = EventBody & Drafted;

/** A draft whose time the decoder fills in from its record. */
export type UndatedDraft<Draft = EventDraft> = Draft extends unknown ? Omit<Draft, 'at'> : never;

export interface ToolResult extends Partial<ToolCall> {
  readonly text?: string;
  readonly images?: readonly ImageDraft[];
}

export interface RequestDraft extends ModelRequest {
  readonly copied?: boolean;
  /**
   * The counts are a running figure: a later statement replaces an earlier one, and a fork that has the same key
   * counts only what it adds to its ancestor's.
   */
  readonly running?: boolean;
  /**
   * A running figure stands for the requests from this time until `at` that its source does not state one by one.
   * Those that another version of the source does state are taken off it.
   */
  readonly sumsFrom?: number;
  /** A second key, where two records state the request and a rewrite can leave either one. */
  readonly alias?: string;
}

/** Events stand in the order in which their keys were first added. Keys that were never added are ignored. */
export interface SessionOutput {
  /** Later values replace earlier ones; undefined ones change nothing. */
  describe(facts: SessionFacts): void;
  /** Adds an event. With a known key it replaces that event in place, and `ref` counts as one more copy. */
  add(key: string, event: EventDraft, ref: RecordRef): void;
  /** Replaces an event in place with a fuller one. `ref`, if given, is tied as a detail, not as a copy. */
  revise(key: string, event: EventDraft, ref?: RecordRef): void;
  /** Merges a result into its tool call. False when there is no such call. */
  result(key: string, result: ToolResult, ref: RecordRef): boolean;
  /** The record states the event again. False when there is no such event. */
  copy(key: string, ref: RecordRef): boolean;
  get(key: string): EventBody | undefined;
  /** Marks the events from one key to another, both included, or to the latest. */
  setAbandoned(abandoned: boolean, fromKey: string, toKey?: string): void;
  /** Call it for every statement of a request: it counts once, with the largest value of each field. */
  request(key: string, request: RequestDraft, ref: RecordRef): void;
  /** Every request so far, by its key made well formed. It can cost a query, so keep it out of the path of each record. */
  requests(): ReadonlyMap<string, RequestDraft>;
}

/** SQLite does not give half of a surrogate pair back as it came. */
export function storable(key: string): string {
  return key.toWellFormed();
}

/** Names one piece of a record, such as a message in a document or a second copy within a line. */
export function within(ref: RecordRef, pointer: string, value: unknown): RecordRef {
  return { ...ref, pointer: (ref.pointer ?? '') + pointer, bytes: jsonBytes(value) };
}
