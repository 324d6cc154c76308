import type { ByteBreakdown, RecordRole } from './records.ts';

/** What the files of a session, or of all a harness's sessions, hold. */
export interface StoreContents {
  /** Adds up to the size on disk. A compressed file is divided in the proportions of its content. */
  readonly bytes: ByteBreakdown;
  /** After decompression. */
  readonly contentBytes: number;
  /** Some of it lies in a database or a file that sessions share. There, one session has the size of its records. */
  readonly isShared: boolean;
  readonly events: number;
  /** How many times they are stated in all. */
  readonly statements: number;
  readonly storedOnce: number;
  /** Each request once. Null where none is recorded. */
  readonly tokens: number | null;
  /** The sum of every statement of every request. */
  readonly naiveTokens: number | null;
  /** What a model would be sent, estimated from samples. `raw` is null when no file could be read. */
  readonly pasteTokens: { readonly raw: number | null; readonly clean: number };
}

/** Something that can, or cannot, be got back from a session's files. */
export interface Recoverable {
  readonly name: string;
  readonly answer: 'yes' | 'partly' | 'no';
  readonly detail: string;
}

export interface SessionStore {
  readonly contents: StoreContents;
  /** The sessions that its files hold, itself included. The bytes and the tokens to paste are those of all. */
  readonly sessions: number;
  readonly recoverable: readonly Recoverable[];
}

/** One record behind an event. A tuple, since a session can have a million. */
export type StoredRow = readonly [
  seq: number,
  role: RecordRole,
  file: number,
  place: number | string | null,
  bytes: number,
];

export interface StoredRecords {
  readonly files: readonly string[];
  /** In the order of the files. `place` is a line's number or a row's name. */
  readonly rows: readonly StoredRow[];
}
