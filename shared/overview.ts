import type { HarnessLabel } from './harnesses.ts';
import type { Anchors } from './pin.ts';

export type Theme = 'system' | 'light' | 'dark';

/** Counts are of sessions as the list shows them: subagents go with their parents. */
export interface Facets {
  readonly sessions: number;
  readonly starred: number;
  readonly recovered: number;
  readonly harnesses: readonly (HarnessLabel & { readonly sessions: number; readonly anchors: Anchors | null })[];
  /** The most recently used first. */
  readonly projects: readonly { readonly path: string; readonly name: string; readonly sessions: number }[];
  readonly models: readonly string[];
}

/** What the frame of the window needs. */
export interface Overview extends Facets {
  readonly problems: number;
  readonly theme: Theme;
  readonly maskSecrets: boolean;
  readonly home: string;
  readonly dataDir: string;
  /** As Node names it. A browser may be on another machine. */
  readonly platform: string;
  /** Whether the host has native dialogs and a file manager. */
  readonly isDesktop: boolean;
}
