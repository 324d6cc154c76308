export interface PinRequest {
  /** The session, which names the harness and the folder. */
  readonly id: string;
  readonly texts: readonly string[];
  /** Use the file that the team shares even where there is a personal one. */
  readonly shared?: boolean;
}

/** The instruction files of a harness, relative to the project. `personal` is not meant to be committed. */
export interface Anchors {
  readonly shared: string;
  readonly personal?: string;
}

/** What pinning would do. */
export interface PinPlan {
  /** The anchor's name, such as `CLAUDE.local.md`. */
  readonly file: string;
  /** The file that is written, after any link. */
  readonly path: string;
  readonly isPersonal: boolean;
  readonly isNew: boolean;
  readonly added: readonly string[];
  readonly alreadyPinned: readonly { readonly text: string; readonly file: string }[];
  /** Tells the user when the harness will notice the change. */
  readonly takesEffect: string;
  /** Unified diff hunks; empty where nothing is added. */
  readonly patch: string;
  /** Names the file's content and the addition, so that only the change that was shown is made. */
  readonly digest: string;
}
