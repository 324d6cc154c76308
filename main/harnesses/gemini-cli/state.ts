import type { RecordRef } from '../../../shared/records.ts';
import type { Output, SessionOutput } from '../decoder.ts';

/** A message that the model still has, with the keys of the events that it states. */
export interface Entry {
  readonly id: string;
  keys: string[];
}

/** A message that repeats an earlier one under a new id. */
export interface Restated {
  readonly id: string;
  readonly kind: 'prompt' | 'reply';
  readonly text: string;
  readonly callKeys: readonly string[];
  readonly ref: RecordRef;
}

export interface ChatState {
  readonly hints: Readonly<Record<string, string>>;
  key?: string;
  isSubagent?: boolean;
  /** Until the working folder is known. */
  projectHash?: string;
  /** Since the last compression. */
  context: Entry[];
  /** A compression whose kept turns are still being written. */
  compressing?: { readonly key: string; readonly before: Entry[]; readonly kept: Restated[] };
  lastCompaction?: string;
  /** No other message has come since the last compression. */
  justCompressed?: boolean;
  /** The release writes its context down, so a compression would have left its snapshot. */
  storesContext?: boolean;
  hasPrompt?: boolean;
}

export interface Chat {
  readonly state: ChatState;
  readonly session: SessionOutput;
  readonly out: Output;
}

export function callKey(id: string): string {
  return `call/${id}`;
}

export function entryOf({ context }: ChatState, id: unknown): Entry | undefined {
  return context.findLast((entry) => entry.id === id);
}
