import type { HandoffSettings } from '../../shared/handoff-at.ts';
import type { Locations } from '../engine/context.ts';
import type { Harness } from '../harnesses/harness.ts';
import type { HookCall, HookDialect } from '../harnesses/hooks.ts';
import type { Database } from '../stores/sqlite.ts';
import type { Transcript } from './transcript.ts';

/** All that a hook knows when it is called. */
export interface Scene {
  readonly locations: Locations;
  readonly settings: HandoffSettings;
  readonly state: Database;
  readonly harness: Harness;
  readonly dialect: HookDialect;
  readonly call: HookCall;
  readonly sessionId: string;
  readonly transcript: Transcript | undefined;
  readonly now: number;
  /** Has the session indexed, archived and its handoff completed, once the hook has answered. */
  followUp(): void;
}
