import { followUp } from '../../engine/handoff/follow-up.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { logFault } from '../../hooks/log.ts';
import { locationsOf } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';

/** A hook starts this and leaves, so nobody reads what it prints. */
export async function run(options: GlobalOptions, harness: string, id: string, transcript?: string): Promise<void> {
  const locations = await locationsOf(options);
  await followUp(locations, harnessNamed(harness), id, transcript).catch((fault: unknown) =>
    logFault(locations.dataDir, [harness, 'follow-up'], fault),
  );
}
