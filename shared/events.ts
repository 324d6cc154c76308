import type { RecordRef, TiedRecord } from './records.ts';

export const EVENT_KINDS = ['prompt', 'reply', 'reasoning', 'tool', 'compaction', 'context', 'notice'] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export const TOOL_ACTIONS = ['read', 'edit', 'shell', 'search', 'todo', 'delegate', 'other'] as const;
export type ToolAction = (typeof TOOL_ACTIONS)[number];

/** `none` means that no result was stored. */
export type ToolOutcome = 'ok' | 'failed' | 'none';

export interface Replacement {
  readonly before: string;
  readonly after: string;
  /** Every occurrence was replaced, not only the first. */
  readonly all?: boolean;
}

/** One file's change, in as many of these forms as the store gives. */
export interface FileEdit {
  readonly path: string;
  /** `write` sets the whole content, whether or not the file existed. */
  readonly change: 'modify' | 'write' | 'delete';
  readonly movedTo?: string;
  readonly replacements?: readonly Replacement[];
  /** Unified diff hunks with true line numbers, from the first `@@` on. */
  readonly patch?: string;
  /** The whole file. */
  readonly contentBefore?: string;
  readonly contentAfter?: string;
}

export interface Todo {
  readonly text: string;
  readonly status: 'pending' | 'in_progress' | 'completed' | 'cancelled';
}

/** Lines as splitting at each line break gives them, so a file that ends in one has an empty last line. */
export interface LineRange {
  /** From 1. */
  readonly first: number;
  readonly count: number;
  /** The lines in the whole file, where the result states it. */
  readonly total?: number;
  /** Each line has its number before it. */
  readonly isNumbered?: boolean;
}

/** A call with its result. The result's text is the `text` of the event. */
export interface ToolCall {
  /** The harness's own name for the tool. */
  readonly name: string;
  readonly action: ToolAction;
  readonly outcome: ToolOutcome;
  readonly command?: string;
  readonly path?: string;
  /** What a search looked for or a subagent was asked, or another one-line account of the call. */
  readonly subject?: string;
  /** The arguments as text, where the other fields do not already say all. */
  readonly input?: string;
  readonly exitCode?: number;
  readonly durationMs?: number;
  readonly edits?: readonly FileEdit[];
  /** For a read that is known to cover the whole file: its content, without line numbers. */
  readonly fileContent?: string;
  /** For a read of a part: the lines of the file with which the event's text begins, each in full. */
  readonly fileLines?: LineRange;
  /** The whole list as it stood after this call. */
  readonly todos?: readonly Todo[];
  /** The key of the subagent's session. */
  readonly childKey?: string;
}

/** What the model was sent word for word after a compaction, besides the summary. The fields add up. */
export interface KeptContext {
  readonly eventKeys?: readonly string[];
  /** Every event from this one up to the compaction. */
  readonly fromKey?: string;
  /** Messages that the compaction record itself quotes. */
  readonly texts?: readonly string[];
  /** The user's prompts that fit these token budgets, counted from the newest and from the oldest. */
  readonly prompts?: { readonly newestTokens: number; readonly oldestTokens?: number };
}

/** The summary's text is the `text` of the event. */
export interface Compaction {
  readonly trigger: 'manual' | 'auto' | null;
  readonly tokensBefore: number | null;
  readonly tokensAfter: number | null;
  /** `unstored`: the model got a summary that is not on disk. `none`: history was cut without one. */
  readonly summary: 'readable' | 'encrypted' | 'unstored' | 'none';
  readonly kept: KeptContext;
}

interface Common {
  /** Whole, without the harness's wrappers. */
  readonly text: string;
  /** Epoch milliseconds. */
  readonly at: number | null;
  /** On a branch that a rewind left. */
  readonly abandoned?: boolean;
  /** The format's own position number, where a fork names its base by one. */
  readonly ordinal?: number;
}

export type EventBody = Common &
  (
    | { readonly kind: 'prompt' }
    | { readonly kind: 'reply' | 'reasoning'; readonly model?: string }
    | { readonly kind: 'tool'; readonly tool: ToolCall }
    | { readonly kind: 'compaction'; readonly compaction: Compaction }
    | {
        /** Text that the harness put before the model. */
        readonly kind: 'context';
        readonly label: string;
        /** From an instruction file, such as AGENTS.md, that is sent again after a compaction. */
        readonly anchor?: boolean;
      }
    | {
        /** Something the harness told the person, or a command that the person ran. */
        readonly kind: 'notice';
        readonly label: string;
        readonly isError?: boolean;
      }
  );

/** Image bytes stay in the store; this finds them again. */
export interface ImageRef {
  readonly mediaType: string;
  readonly record: RecordRef;
  /** Picks the image out of its record. Absent when the record is the image's own file. */
  readonly fingerprint?: string;
}

export type SessionEvent = EventBody & {
  /** The decoder's name for the event, unique in its session. */
  readonly key: string;
  /** Its position in its session, from 0. */
  readonly seq: number;
  /** How many times the store states it. */
  readonly copies: number;
  readonly records: readonly TiedRecord[];
  readonly images?: readonly ImageRef[];
  /** History that a fork or subagent copied from its parent. */
  readonly inherited?: boolean;
  /** Long texts were cut in this view of the event; the whole is read on demand. */
  readonly shortened?: boolean;
};

export type EventOf<Kind extends EventKind> = SessionEvent & { readonly kind: Kind };

/** An event in the whole history of a session, which can begin in the sessions that it continues. */
export type HistoryEvent = SessionEvent & { readonly sessionId: string };

export function isFailure(event: EventBody): boolean {
  return event.kind === 'tool' ? event.tool.outcome === 'failed' : event.kind === 'notice' && event.isError === true;
}
