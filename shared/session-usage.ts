import type { RecordRef } from './records.ts';
import type { ModelRequest, Tokens } from './usage.ts';
import type { Tally, UsageReport } from './usage-report.ts';

/** Our sum beside the total that the harness wrote down. */
export interface TotalCheck {
  readonly verdict: 'adds-up' | 'differs' | 'no-total' | 'partial' | 'no-tokens';
  /** Over the requests that the stated total is meant to cover. */
  readonly counted: Tokens | null;
  readonly stated: Tokens | null;
  readonly statedCostUsd: number | null;
  /** Counted less stated, in tokens. */
  readonly difference: number | null;
  /** What is known of why, in words for the user. */
  readonly reasons: readonly string[];
}

export interface SubagentShare extends Tally {
  readonly id: string;
  readonly title: string;
  /** 1 for the session's own subagents. Each row is that subagent's alone. */
  readonly depth: number;
}

/** One request or, in a long session, a run of them. */
export interface RequestStep {
  /** The numbers of its first and last request, from 1. */
  readonly first: number;
  readonly last: number;
  /** The largest. Null for side requests, which are no part of the conversation. */
  readonly context: number | null;
  readonly costUsd: number | null;
  readonly afterCompaction: boolean;
}

/** A prompt, with all that was asked of a model until the next one. */
export interface TurnShare extends Tally {
  readonly seq: number;
  readonly prompt: string;
}

export interface SessionUsage {
  /** By model, subagents included. */
  readonly report: UsageReport;
  readonly own: Tally;
  readonly subagents: readonly SubagentShare[];
  /** Copied from the session that this was forked from, and counted there. */
  readonly inheritedRequests: number;
  /** The length of the list of its own requests, in which a sum is one row. */
  readonly listedRequests: number;
  readonly check: TotalCheck;
  readonly steps: readonly RequestStep[];
  readonly contextWindow: number | null;
  readonly costliestTurns: readonly TurnShare[];
}

/** A tool's output is paid for in every later request until a compaction. All figures are estimates. */
export interface OutputShare {
  readonly seq: number;
  readonly tool: string;
  readonly subject: string;
  readonly tokens: number;
  readonly timesSent: number;
  readonly costUsd: number | null;
}

export const REQUEST_ORDERS = ['sent', 'cost'] as const;
export type RequestOrder = (typeof REQUEST_ORDERS)[number];
export const PAGE_REQUESTS = 25;

export interface ListedRequest extends ModelRequest {
  /** Its place among the session's own requests, from 1. */
  readonly number: number;
  /** The latest event at the time. */
  readonly seq: number;
  readonly costUsd: number | null;
  /** The record that its counts were taken from. */
  readonly record: RecordRef;
}
