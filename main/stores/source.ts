import type { RecordRef } from '../../shared/records.ts';

interface Named {
  /** Unique in its source and stable, such as a path relative to the harness's root. */
  readonly name: string;
  readonly path: string;
}

/** A whole file that belongs to one source. */
export interface FilePart extends Named {
  /**
   * - `jsonl`: a record per line; `lines`: the same, as plain text.
   * - `json`, `text`: the whole file is one record.
   * - `opaque`: kept with the session, but never given to the decoder.
   */
  readonly format: 'jsonl' | 'lines' | 'json' | 'text' | 'opaque';
  readonly compression?: 'zstd' | 'gzip';
  /** The harness rewrites this line-based file, so no offset in it outlasts a change. */
  readonly rewritten?: boolean;
  /** The decoder can take this small document again when it changes, without starting afresh. */
  readonly replayable?: boolean;
  readonly size: number;
  readonly modifiedAt: number;
  /** A new inode under the same path is a file that was replaced, not one that grew. */
  readonly inode?: number;
}

/** A line's number, offset and length. */
export type LinePick = readonly [line: number, offset: number, bytes: number];

/** One source's lines of a JSON Lines file that sessions share. */
export interface ExcerptPart extends Named {
  readonly format: 'excerpt';
  readonly picks: readonly LinePick[];
}

/** One source's share of a database or a common document, which the harness's `readRows` fetches. */
export interface RowsPart extends Named {
  readonly format: 'rows';
  /** Tells `readRows` what to fetch, such as a session's id. */
  readonly selector: string;
  /** Changes when these rows do, and not when other sessions' rows do. */
  readonly stamp: string;
  readonly modifiedAt: number;
}

export type Part = FilePart | ExcerptPart | RowsPart;

/** A group of files or rows that holds one or more sessions. Plain data, as it crosses threads. */
export interface Source {
  /** Unique on this machine: the main file's path, or a database's path with a session's id. */
  readonly key: string;
  /** Decoded in this order. The first is the one that is shown as the source's file. */
  readonly parts: readonly Part[];
  /**
   * Of two sources with one key, or with the same session, the higher rank wins. 0 when absent. One below 0 is a poorer
   * record, which also yields to an archived source that has all of it.
   */
  readonly rank?: number;
  /** What the paths say and the records do not, such as an id in a folder's name. */
  readonly hints?: Readonly<Record<string, string>>;
}

export interface Row {
  /** Unique in its part, and meaningful to a person: `message/msg_01`. */
  readonly row: string;
  /** JSON data with credentials already taken out. It is archived and shown as it is. */
  readonly value: unknown;
}

export interface SourceRecord {
  readonly ref: RecordRef;
  /** Parsed JSON, or a string for the text formats. */
  readonly value: unknown;
}

export function isFilePart(part: Part): part is FilePart {
  return part.format !== 'excerpt' && part.format !== 'rows';
}

export function lastModified(source: Source): number {
  return source.parts.reduce((latest, part) => Math.max(latest, part.format === 'excerpt' ? 0 : part.modifiedAt), 0);
}

/** Whether a file that both have is shorter now. */
export function hasShrunk(before: Source, now: Source): boolean {
  const sizes = new Map(before.parts.filter(isFilePart).map(({ name, size }) => [name, size]));
  return now.parts.filter(isFilePart).some(({ name, size }) => size < (sizes.get(name) ?? 0));
}
