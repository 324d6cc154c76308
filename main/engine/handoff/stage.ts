import { withStaleCheckpoints } from '../../index/query/work.ts';
import type { Context } from '../context.ts';
import type { StageProgress } from '../stages.ts';

/** Hooks need the checkpoints of sessions that can still be running. An older one is made when it is asked for. */
const RECENT_MS = 2 * 86_400_000;
const SLICE = 5;

export async function checkpointStep(context: Context): Promise<StageProgress> {
  const stale = withStaleCheckpoints(context.index, Date.now() - RECENT_MS);
  if (stale.length === 0) return { done: 0, total: 0 };
  (await import('./checkpoints.ts')).currentCheckpoints(context, stale.slice(0, SLICE));
  return { done: Math.min(SLICE, stale.length), total: stale.length };
}
