import type { Progress } from '../../shared/status.ts';
import type { Runner } from './tasks.ts';

/** Work that follows the reading of sources. */
export interface Stage {
  readonly name: string;
  /** Does a slice of what is pending, short enough to let a live session in between, and says how far all has got. */
  step(runner: Runner): Promise<Progress>;
}

export const STAGES: readonly Stage[] = [];
