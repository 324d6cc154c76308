import type { ReactNode } from 'react';
import type { HarnessLabel } from '../../shared/harnesses.ts';
import { useOverview } from '../api/overview.ts';

export function useHarness(id: string): HarnessLabel {
  return useOverview().data?.harnesses.find((harness) => harness.id === id) ?? { id, name: id, colour: 'gray' };
}

export function HarnessDot({ id }: { readonly id: string }): ReactNode {
  return <span className="harness-dot" style={{ background: useHarness(id).colour }} />;
}
