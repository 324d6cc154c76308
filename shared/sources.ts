import type { HarnessLabel } from './harnesses.ts';
import type { Problem } from './records.ts';

export interface HarnessHealth extends HarnessLabel {
  readonly enabled: boolean;
  /** Where we looked. */
  readonly roots: readonly { readonly path: string; readonly exists: boolean }[];
  /** Subagents included. */
  readonly sessions: number;
  readonly versions: readonly string[];
  readonly unknownTypes: readonly { readonly type: string; readonly count: number }[];
  readonly problems: readonly Problem[];
}

export interface SourcesReport {
  readonly harnesses: readonly HarnessHealth[];
  readonly added: readonly { readonly path: string; readonly exists: boolean }[];
  /** Homes that are worth adding, such as those of WSL distributions. */
  readonly suggested: readonly string[];
}
