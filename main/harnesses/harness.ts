import type { Command, CompactionFacts, HarnessLabel, McpSetup } from '../../shared/harnesses.ts';
import type { JsonObject } from '../../shared/json.ts';
import type { Anchors } from '../../shared/pin.ts';
import type { SessionFacts } from '../../shared/sessions.ts';
import type { Scanner } from '../stores/scanner.ts';
import type { Row, RowsPart, Source } from '../stores/source.ts';
import type { Decoder } from './decoder.ts';
import type { HookDialect } from './hooks.ts';
import type { SampleWriter } from './sample.ts';

/** A home folder to look in. It can come from any system, so look at every system's paths under it. */
export interface Place {
  readonly home: string;
  /** Empty for every home but the user's own. */
  readonly env: Readonly<Record<string, string | undefined>>;
}

export type Variables = Readonly<Record<string, string>>;

export type Resume = { readonly command: Command; readonly note?: string } | { readonly unavailable: string };

/** How a harness deletes sessions by age, as its JSON settings say. */
export interface Retention {
  /** Relative to the harness's first root. */
  readonly settingsFile: string;
  readonly key: readonly string[];
  /** Null when it deletes nothing. */
  days(settings: JsonObject): number | null;
  valueFor(days: number): unknown;
  /** It goes by the time that the session records, which a restore cannot renew, and not by the file's. */
  readonly goesByContent?: boolean;
}

export interface Harness extends HarnessLabel {
  /** Other names that the command line accepts. */
  readonly aliases?: readonly string[];
  /** Harnesses of one family share session keys, so a session that two of them find is listed once. Default: `id`. */
  readonly family?: string;

  /** The folders where a store can be, whether or not they exist. */
  roots(place: Place, scanner: Scanner): string[];
  /** The history lies in project folders, so `discover` is also given each project that other sessions name. */
  readonly livesInProjects?: boolean;
  /** The files and folders under a root whose changes matter. A folder is watched to any depth. */
  watched(root: string): string[];
  /**
   * Lists sources by names and sizes. Whatever needs a file's content goes through `scanner.remember`.
   * `place` is the home that the root belongs to, for a store that refers to another.
   */
  discover(root: string, scanner: Scanner, place: Place): Source[];
  /** The sources in one stray file, if its name and first bytes show it to be this harness's. */
  adopt(path: string, head: string, scanner: Scanner): Source[];
  /** The hint that names a session's folder, where a file outside the source states it. It outlasts that file. */
  readonly folderHint?: string;
  readRows?(part: RowsPart): Promise<Iterable<Row> | AsyncIterable<Row>>;

  /** Raise it when the same records would decode differently: the index then reads these sources again. */
  readonly decoderVersion: number;
  /** Loaded on demand, since most commands decode nothing. */
  decoder(): Promise<Decoder>;
  /** Writes small stores in the harness's format, for the demo and for tests. */
  sampleWriter(): Promise<SampleWriter>;

  /** To be run in the session's cwd. */
  resume(session: SessionFacts): Resume;
  /** Opens a new interactive session with a first prompt, where the harness can. */
  launch?(prompt: string): Command;
  /** How to register an MCP server, where the harness takes them. */
  mcpSetup?(name: string, server: Command, env?: Variables): Pick<McpSetup, 'where' | 'text'>;
  /** Its hook protocol, where it has one that we can use. */
  hooks?(): Promise<HookDialect>;

  /** It runs tests that leave no call in its history, so a session without commands may still have had failures. */
  readonly storesNoOutcomes?: boolean;
  readonly retention?: Retention;
  readonly compaction: CompactionFacts;
  /** The instruction files that outlast a compaction. */
  readonly anchors: Anchors | null;
  /** When a change to them reaches the model, where that has been seen. A resume is a `start`. */
  readonly readsAnchorsAt?: 'request' | 'compaction' | 'start' | 'new-session';
}

export function familyOf(harness: Harness): string {
  return harness.family ?? harness.id;
}
