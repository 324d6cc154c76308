export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface ReadingStatus {
  /** `looking` for stores, `reading` them, or `idle` with all of them read. */
  readonly phase: 'looking' | 'reading' | 'idle';
  /** Of the sources that had changed. */
  readonly sources: Progress;
  /** The work that follows reading, by name, while any is left. */
  readonly stages: Readonly<Record<string, Progress>>;
}

export interface IndexStatus extends ReadingStatus {
  /** Many sources were read, and the stages have yet to get through them. A stage is listed only after its first step. */
  readonly isCatchingUp: boolean;
  /** Why the last pass stopped, such as a full disk. */
  readonly failure: string | null;
}

export interface WindowStatus extends IndexStatus {
  /** Pass it back as `after` to wait for the next change. */
  readonly token: string;
  /** Changes when any data that the window shows may have. */
  readonly version: string;
  readonly isDemo: boolean;
}
