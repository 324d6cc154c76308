import type { ToolOutcome } from './events.ts';

/** `move` takes a file away from this path, and `arrival` brings one to it. */
export type FileAct = 'read' | 'modify' | 'write' | 'delete' | 'move' | 'arrival';

/** What one tool call did to one file. */
export interface FileStep {
  readonly seq: number;
  readonly at: number | null;
  readonly act: FileAct;
  readonly outcome: ToolOutcome;
  readonly abandoned: boolean;
  /** Which of the event's edits are this file's. */
  readonly edits: readonly number[];
  /** Where a move went, or an arrival came from. */
  readonly otherPath?: string;
}

export interface SessionFile {
  readonly path: string;
  /** These two leave failed calls out. */
  readonly reads: number;
  readonly changes: number;
  readonly failures: number;
  /** Set when its last change took it away. */
  readonly gone?: 'deleted' | 'moved';
}

export const FILE_SIDES = ['before', 'after'] as const;
export type FileSide = (typeof FILE_SIDES)[number];

export interface FileMoment {
  readonly path: string;
  readonly seq: number;
  readonly side: FileSide;
}

/** A reason not to trust or not to have a version, with the event behind it. */
export interface Doubt {
  readonly seq: number;
  readonly reason: string;
}

export interface Reconstruction {
  /** `recorded`: this very call holds it. `rebuilt`: edits were replayed from another event's record. */
  readonly state: 'recorded' | 'rebuilt' | 'uncertain';
  /** Null where the file did not exist. */
  readonly content: string | null;
  /** The event that holds the whole file from which this comes. */
  readonly basis: number;
  /** Where it is joined from reads of its parts: their events, of which `basis` is the last. */
  readonly parts?: readonly number[];
  readonly replayed: number;
  /** It comes from a listing, which does not show whether the last line ends in a line break. */
  readonly openEnded: boolean;
  readonly doubts: readonly Doubt[];
}

export type FileVersion = Reconstruction | { readonly state: 'unknown'; readonly doubts: readonly Doubt[] };

export interface DoubtList {
  /** Each reason once, at the first of the `times` events that give it. */
  readonly doubts: readonly (Doubt & { readonly times: number })[];
  /** How many more reasons there are. */
  readonly moreDoubts: number;
}

/** What may have changed a file after the last call that read or edited it. */
export interface LaterChanges extends DoubtList {
  /** A command names the file, or its folder. The others could only have written to any. */
  readonly isNamed: boolean;
}

/** A version whose content may be cut to what a page can lay out. */
export type ShownVersion = (Omit<Reconstruction, 'doubts'> | { readonly state: 'unknown' }) &
  DoubtList & { readonly isCut: boolean; readonly later?: LaterChanges };
