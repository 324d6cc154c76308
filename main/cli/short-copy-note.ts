import { describeShortCopy } from '../../shared/archive.ts';
import type { Session } from '../../shared/sessions.ts';
import { warn } from './output.ts';

export function recoveredMark({ copyEndsEarly }: Session): string {
  return copyEndsEarly ? 'recovered, ends early' : 'recovered';
}

export function warnOfShortCopy({ copyEndsEarly }: Session): void {
  if (copyEndsEarly) warn(describeShortCopy(copyEndsEarly));
}
