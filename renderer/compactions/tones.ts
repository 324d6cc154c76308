import type { Verdict } from '../../shared/audit.ts';
import type { Tone } from '../ui/Badge.tsx';

export const VERDICT_TONES = {
  kept: 'green',
  altered: 'amber',
  dropped: 'red',
  unknown: undefined,
} as const satisfies Record<Verdict, Tone | undefined>;

export const VERDICTS = ['kept', 'altered', 'unknown', 'dropped'] as const satisfies readonly Verdict[];
