/** Where a piece of a store lies, precisely enough to read it again. */
export interface RecordRef {
  /** The name of the part, within its source, that holds the record. */
  readonly part: string;
  /** Counted from 1. Absent for rows and whole documents. */
  readonly line?: number;
  /** Bytes from the start of the part, after any decompression. */
  readonly offset?: number;
  /** The reader's name for a database row, such as `message/msg_01`. */
  readonly row?: string;
  /** A JSON pointer, where only one piece of the record is meant. */
  readonly pointer?: string;
  readonly bytes: number;
}

/** `detail` completes the original, as a result completes its call; a `copy` says the same again. */
export type RecordRole = 'original' | 'detail' | 'copy';

export interface TiedRecord extends RecordRef {
  readonly role: RecordRole;
}

export const BYTE_CLASSES = ['conversation', 'copies', 'instructions', 'bookkeeping'] as const;
export type ByteClass = (typeof BYTE_CLASSES)[number];
export type ByteBreakdown = Record<ByteClass, number>;

export interface Problem {
  readonly path: string;
  readonly message: string;
  readonly line?: number;
}
