import type { Work } from './checkpoints.ts';
import { formatCompact } from './format.ts';

export const HANDOFF_STATES = {
  waiting: {
    label: 'Handoff waiting',
    help: 'The next session that starts in this worktree, with hooks, takes it up.',
  },
  taken: { label: 'Handed off', help: 'Another session started with this handoff.' },
  overtaken: {
    label: 'Handoff held back',
    help: 'The session went on after it was saved. It is handed on when that ends.',
  },
  expired: { label: 'Handoff expired', help: 'No session took it up in time.' },
} as const satisfies Record<NonNullable<Work['handoff']>['state'], { label: string; help: string }>;

export function describeContext({ tokens, window }: NonNullable<Work['context']>): string {
  if (window === null) return `${formatCompact(tokens)} tokens in context`;
  const percent = (100 * tokens) / window;
  const share = percent > 0 && percent < 1 ? '<1' : Math.round(percent);
  return `${formatCompact(tokens)} of ${formatCompact(window)} tokens (${share}%)`;
}

export const NO_HOOKS = "A new session takes up a handoff through its harness's hooks, and none are installed.";
