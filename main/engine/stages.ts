import type { Progress } from '../../shared/status.ts';
import type { Runner } from './tasks.ts';

/** `asked`: by a command that waits for it. `background`: behind a window. */
export type Occasion = 'asked' | 'background';

export interface StageProgress extends Progress {
  /** The step changed what the index should hold, so the stores are to be looked at again. */
  readonly needsPlan?: boolean;
  /** Nothing is left of the step's share, though others may go on. */
  readonly isOver?: boolean;
}

/** Work that follows the reading of sources. */
export interface Stage {
  readonly name: string;
  /** How many threads divide the work among them. One, unless it says otherwise. */
  readonly shares?: Readonly<Record<Occasion, number>>;
  /** Behind a window it runs at a low priority, so it must never hold the write lock for long. */
  readonly givesWay?: boolean;
  /** Does a slice of what is pending, short enough to let a live session in between, and says how far all has got. */
  step(runner: Runner, occasion: Occasion, share: number): Promise<StageProgress>;
}

export const ARCHIVE_STAGE: Stage = {
  name: 'Keeping copies',
  step: (runner, occasion) => runner.run('archiveStep', occasion),
};

export const RULES_STAGE: Stage = {
  name: 'Checking compactions',
  givesWay: true,
  step: (runner) => runner.run('tallyStep', null),
};

/** Each slice becomes a segment, and a search looks into all. But it is held in memory, and a live session waits for it. */
const SEARCH_CHARACTERS = 16_000_000;
/** Behind a window, the other cores are left to the user. */
const SEARCH_SHARES = { asked: 2, background: 1 };

export const SEARCH_STAGE: Stage = {
  name: 'Indexing for search',
  shares: SEARCH_SHARES,
  step: (runner, occasion, share) =>
    runner.run('searchStep', { characters: SEARCH_CHARACTERS, share, shares: SEARCH_SHARES[occasion] }),
};

const CHECKPOINT_STAGE: Stage = {
  name: 'Noting open work',
  step: (runner) => runner.run('checkpointStep', undefined),
};

/** Judging many compactions costs more than all these, so whatever shows the counts runs `RULES_STAGE` itself. */
export const STAGES: readonly Stage[] = [ARCHIVE_STAGE, SEARCH_STAGE, CHECKPOINT_STAGE];
