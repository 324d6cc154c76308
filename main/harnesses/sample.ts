import type { Todo } from '../../shared/events.ts';
import type { Tokens } from '../../shared/usage.ts';

/** One thing that happens in a made-up session. Paths are relative to the session's cwd. */
export type SampleStep =
  | { readonly kind: 'prompt'; readonly text: string; readonly pngBase64?: string }
  | { readonly kind: 'reply'; readonly text: string }
  | { readonly kind: 'reasoning'; readonly text: string }
  | { readonly kind: 'read'; readonly path: string; readonly content: string }
  | { readonly kind: 'edit'; readonly path: string; readonly before: string; readonly after: string }
  | { readonly kind: 'shell'; readonly command: string; readonly output: string; readonly exitCode: number }
  | { readonly kind: 'todos'; readonly todos: readonly Todo[] }
  /** Keeps as little besides the summary as the harness allows. */
  | { readonly kind: 'compaction'; readonly summary: string }
  /** The child's steps follow its task, and end with a reply. */
  | { readonly kind: 'subagent'; readonly task: string; readonly steps: readonly SampleStep[] }
  /** Undoes the latest prompt and all that followed it. A prompt comes next. */
  | { readonly kind: 'rewind' };

export interface SampleSession {
  /** A UUID. A writer derives its own kind of id from it where it must. */
  readonly id: string;
  readonly title?: string;
  readonly cwd: string;
  readonly branch?: string;
  /** Default: a model that is usual for the harness. */
  readonly model?: string;
  /** Epoch milliseconds. */
  readonly startedAt: number;
  readonly steps: readonly SampleStep[];
}

/** What a format cannot give back, even though a sample's steps state it. */
export type SampleGap =
  | Exclude<SampleStep['kind'], 'prompt' | 'reply'>
  | 'images'
  | 'titles'
  | 'outcomes'
  | 'exitCodes'
  | 'usage'
  /** An edit is no call of its own, but a block in a reply. */
  | 'editCalls';

export interface WrittenSample {
  readonly nativeId: string | null;
  /** The session's own tokens as they were written, without its subagents'. */
  readonly usage: Tokens | null;
}

export interface SampleWriter {
  /** Steps of these kinds are left out. */
  readonly gaps: readonly SampleGap[];
  /**
   * Writes one session under `home`, beside any others, and replaces an earlier form of the same session. It is
   * deterministic: with further steps, an append-only file gains lines and keeps those it had.
   */
  write(home: string, session: SampleSession): Promise<WrittenSample>;
}
