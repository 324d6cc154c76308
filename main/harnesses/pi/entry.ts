/** What the decoders of Pi and of the harnesses that grew out of it pass around. */
import type { ToolCall } from '../../../shared/events.ts';
import type { JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Output, SessionOutput, ToolResult, UndatedDraft } from '../decoder.ts';
import { eventKey, newTree, type Tree } from './tree.ts';

/** Ties one of the harness's ids to the key of an event. */
export type Link = readonly [id: string, key: string];

/** One session's progress. */
export interface Thread {
  readonly hints: Readonly<Record<string, string>>;
  readonly tree: Tree;
  key: string;
  hasHeader?: boolean;
  isSubagent?: boolean;
  /** Whatever is older than this was copied from the parent. */
  forkedAt?: number;
  forkedFrom?: string;
  cwd?: string;
  model?: string;
  /** A title that outranks those in later entries. */
  fixedTitle?: string;
  prompts: number;
  /** Calls that await a result. Some providers use an id again, so ids cannot be keys. */
  openCalls: Link[];
  /** Calls whose command went on in the background. */
  runningCalls: Link[];
}

export function newThread(key: string, hints: Thread['hints'] = {}): Thread {
  return { hints, key, tree: newTree(), prompts: 0, openCalls: [], runningCalls: [] };
}

/** One record while it is decoded. */
export interface Entry {
  readonly dialect: Dialect;
  readonly thread: Thread;
  readonly out: Output;
  readonly session: SessionOutput;
  readonly value: JsonObject;
  readonly ref: RecordRef;
  /** Its place in the tree. */
  readonly node: number;
  readonly key: string;
  readonly at: number | null;
  readonly copied: boolean | undefined;
}

export interface Injected {
  readonly label: string;
  readonly text: string;
}

/** A user message, taken apart. Without `typed`, nobody typed any of it. */
export interface UserText {
  readonly typed?: string;
  readonly injected: readonly Injected[];
}

/** Where one harness departs from the format that all three share. */
export interface Dialect {
  /** Names the parent. It is called once, with an empty header where the real one is lost. */
  open(thread: Thread, header: JsonObject, session: SessionOutput): void;
  /** Has the first look at each entry, and returns true for one that it has dealt with. */
  take?(entry: Entry): boolean;
  userText(text: string, message: JsonObject, thread: Thread): UserText;
  /** Whether a reply is only the model's way of saying nothing. */
  isSilence?(text: string): boolean;
  call(name: string, input: JsonObject, thread: Thread): ToolCall;
  result(entry: Entry, message: JsonObject, call: ToolCall, callKey: string): ToolResult;
}

/** Adds the entry's next event, and returns its key. */
export function emit(entry: Entry, event: UndatedDraft, ref: RecordRef = entry.ref): string {
  const { tree } = entry.thread;
  const count = tree.eventCounts[entry.node] ?? 0;
  const key = eventKey(entry.key, count);
  tree.eventCounts[entry.node] = count + 1;
  entry.session.add(key, { ...event, at: entry.at, copied: entry.copied }, ref);
  return key;
}

export function emitContext(entry: Entry, label: string, text: string | undefined): void {
  if (text?.trim()) emit(entry, { kind: 'context', label, text });
}

export function keyLinkedTo(links: readonly Link[], id: unknown): string | undefined {
  return links.find(([known]) => known === id)?.[1];
}

const LINKS_KEPT = 500;

/** Calls that never end would otherwise pile up in the saved state. */
export function withLinks(links: readonly Link[], added: readonly Link[]): Link[] {
  const older = links.filter(([id]) => keyLinkedTo(added, id) === undefined);
  return [...older.slice(-LINKS_KEPT), ...added];
}
