import { asString } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Tokens } from '../../../shared/usage.ts';
import type { Output, SessionOutput } from '../decoder.ts';

export interface Agent {
  readonly id: string;
  model?: string;
  /** The call that started it. */
  callId?: string;
}

/** One of the two statements of a request, waiting for the other. */
export interface Unpaired {
  readonly key: string;
  readonly counts: string;
  readonly isTelemetry: boolean;
  /** Where the telemetry repeats the answer's text. */
  readonly echo?: RecordRef;
}

export interface TranscriptState {
  sessionId?: string;
  isOpened?: boolean;
  hasCwd?: boolean;
  readonly agents: Agent[];
  /** Calls without a result, and those that started a subagent. Some providers use an id again. */
  readonly calls: { readonly id: string; readonly key: string; readonly session: string }[];
  /** The prompts that a rewind can undo, each with the records that such a rewind can name as its parent. */
  readonly turns: { readonly key: string; readonly after: readonly string[] }[];
  /** The last record of the conversation, and the system records since. */
  gap: string[];
  unpaired: Unpaired[];
  lastRequestAt?: number;
  stated?: { readonly tokens: Tokens; readonly at: number };
}

/** A line with the session that it belongs to. */
export interface Line {
  readonly state: TranscriptState;
  readonly out: Output;
  readonly session: SessionOutput;
  readonly sessionKey: string;
  readonly agent: Agent | undefined;
  readonly key: string;
  readonly ref: RecordRef;
  readonly common: { readonly at: number | null; readonly copied: boolean };
}

/** A subagent's id is built from a call's, so it is unique only within its session. */
export function agentKey(state: TranscriptState, agentId: string): string {
  return `${state.sessionId}/${agentId}`;
}

export function agentOf(state: TranscriptState, out: Output, agentId: unknown): Agent | undefined {
  const id = asString(agentId);
  if (!id) return undefined;
  const known = state.agents.find((agent) => agent.id === id);
  if (known) return known;
  const parent = { key: state.sessionId ?? '', relation: 'subagent' } as const;
  out.session(agentKey(state, id)).describe({ nativeId: id, parent, resumeHandle: state.sessionId });
  state.agents.push({ id });
  return state.agents.at(-1);
}
