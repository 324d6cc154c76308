import { familyOf } from '../../harnesses/harness.ts';
import { HARNESSES } from '../../harnesses/registry.ts';
import { planChangedFiles, planIndexing } from '../../index/plan.ts';
import type { Job } from '../../index/source-rows.ts';
import type { Context } from '../context.ts';
import { whereaboutsOf } from '../whereabouts.ts';
import { applyPrices } from './prices.ts';

/** The sources that have changed among these harnesses and their relatives. */
export async function plan(context: Context, harnessIds: readonly string[]): Promise<Job[]> {
  await applyPrices(context);
  const families = new Set(HARNESSES.filter(({ id }) => harnessIds.includes(id)).map(familyOf));
  const { disabledHarnesses } = context.settings();
  const where = whereaboutsOf(context);
  return planIndexing(
    {
      db: context.index,
      archive: context.existingArchive(),
      where,
      disabled: disabledHarnesses,
      pricer: () => context.pricer(),
      beforeLosing: async (sources) => (await import('../archive/short-copies.ts')).noteShortCopies(context, sources),
    },
    HARNESSES.filter((harness) => families.has(familyOf(harness))),
  );
}

export function planChanges(context: Context, paths: readonly string[]): { jobs: Job[]; unplaced: string[] } {
  return planChangedFiles(context.index, paths);
}
