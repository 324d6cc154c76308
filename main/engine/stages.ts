import type { Progress } from '../../shared/status.ts';
import type { Runner } from './tasks.ts';

/** `asked`: by a command whose purpose it is. `background`: behind a window. */
export type Occasion = 'asked' | 'background';

export interface StageProgress extends Progress {
  /** The step changed what the index should hold, so the stores are to be looked at again. */
  readonly needsPlan?: boolean;
}

/** Work that follows the reading of sources. */
export interface Stage {
  readonly name: string;
  /** Does a slice of what is pending, short enough to let a live session in between, and says how far all has got. */
  step(runner: Runner, occasion: Occasion): Promise<StageProgress>;
}

export const ARCHIVE_STAGE: Stage = {
  name: 'Keeping copies',
  step: (runner, occasion) => runner.run('archiveStep', occasion),
};

export const RULES_STAGE: Stage = { name: 'Checking compactions', step: (runner) => runner.run('tallyStep', null) };

export const SEARCH_STAGE: Stage = {
  name: 'Indexing for search',
  step: (runner) => runner.run('searchStep', null),
};

const CHECKPOINT_STAGE: Stage = {
  name: 'Noting open work',
  step: (runner) => runner.run('checkpointStep', undefined),
};

/** Judging many compactions costs more than all these, so whatever shows the counts runs `RULES_STAGE` itself. */
export const STAGES: readonly Stage[] = [ARCHIVE_STAGE, SEARCH_STAGE, CHECKPOINT_STAGE];
