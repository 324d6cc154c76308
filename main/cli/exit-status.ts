import { UsageError } from '../../shared/errors.ts';

export const EXIT = { failed: 1, wrongUsage: 2 };

export function exitStatusOf(error: unknown): number {
  return error instanceof UsageError ? EXIT.wrongUsage : EXIT.failed;
}
