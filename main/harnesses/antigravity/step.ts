import type { ToolOutcome } from '../../../shared/events.ts';
import type { JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Tokens } from '../../../shared/usage.ts';
import type { ImageDraft } from '../decoder.ts';

export interface Call {
  /** The mirror has none. */
  readonly id?: string;
  readonly name: string;
  readonly args: JsonObject;
}

export interface Result {
  readonly kind: 'result';
  readonly call?: Call;
  /** As the model was told it, or the bare output where the database has that. */
  readonly text: string;
  readonly isBare?: boolean;
  readonly outcome: ToolOutcome;
  readonly exitCode?: number;
  readonly fileContent?: string;
  readonly childKey?: string;
  readonly durationMs?: number;
}

export type StepBody =
  | {
      readonly kind: 'prompt';
      readonly text: string;
      readonly images?: readonly ImageDraft[];
      /** Only the mirror has what the harness added to a prompt. */
      readonly injected?: string;
    }
  | { readonly kind: 'response'; readonly text: string; readonly reasoning: string; readonly calls: readonly Call[] }
  | Result
  | { readonly kind: 'title'; readonly text: string }
  | { readonly kind: 'compaction'; readonly text: string; readonly prompts: readonly string[] }
  | { readonly kind: 'context'; readonly label: string; readonly text: string }
  | { readonly kind: 'error'; readonly text: string }
  | { readonly kind: 'unknown'; readonly type: string };

/** A row of the database or a line of the mirror, in one form. */
export interface Step {
  readonly index: number;
  readonly at: number | null;
  readonly ref: RecordRef;
  readonly body: StepBody;
  readonly usage?: Tokens;
  /** Places in the same record that say the text again. */
  readonly repeats?: readonly RecordRef[];
  readonly abandoned?: boolean;
}

export const CONTEXT_LABELS = {
  reminder: 'Reminder',
  history: 'Earlier conversations',
  systemMessage: 'System message',
};
