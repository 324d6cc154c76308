import type { Harness } from '../../harnesses/harness.ts';
import { findSession } from '../../index/query/sessions.ts';
import { completeHandoff, findHandoff } from '../../user/handoffs.ts';
import type { Locations } from '../context.ts';
import { Engine } from '../engine.ts';
import { ARCHIVE_STAGE } from '../stages.ts';
import { currentCheckpoints, wholeHandoff } from './checkpoints.ts';

/** What a hook has no time for: it indexes the session, completes its handoff, and archives it if the user has said so. */
export async function followUp(locations: Locations, harness: Harness, id: string, transcript?: string): Promise<void> {
  const engine = new Engine(locations, 'never');
  const { context, indexer } = engine;
  try {
    const handoff = findHandoff(context.state, id);
    const jobs = await engine.run('plan', [harness.id]);
    await indexer.read(jobs.filter(({ source }) => source.parts.some(({ path }) => path === transcript)));
    // The rest of the store is read only for a session that its own file does not hold whole.
    const alone = transcript ? findSession(context.index, id) : undefined;
    if (!alone || alone.facts.base) await indexer.read(jobs);
    const session = findSession(context.index, id);
    if (session && handoff?.takenBy === null) {
      const { title, digest } = wholeHandoff(context, session);
      completeHandoff(context.state, handoff, title, digest);
    }
    currentCheckpoints(context, [id]);
    await indexer.runStages([ARCHIVE_STAGE], 'background');
  } finally {
    await engine.close();
  }
}
