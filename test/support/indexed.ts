import { onTestFinished } from 'vitest';
import { Engine } from '../../main/engine/engine.ts';
import { ARCHIVE_STAGE } from '../../main/engine/stages.ts';
import { harnessNamed } from '../../main/harnesses/registry.ts';
import { readEvents } from '../../main/index/query/events.ts';
import { listProblems, sourceReport } from '../../main/index/query/problems.ts';
import { listSessions } from '../../main/index/query/session-list.ts';
import { getSession } from '../../main/index/query/sessions.ts';
import { usageReport } from '../../main/index/usage/report.ts';
import { totalTokens } from '../../shared/usage.ts';
import { scratch } from './scratch.ts';

/** Indexes a home in this thread, with real SQLite, and gives ways to look at the result. */
export async function indexHome(home, { dataDir = scratch(), storeEnv = {} } = {}) {
  const engine = new Engine({ home, dataDir, storeEnv }, 'never');
  onTestFinished(() => engine.close());
  await engine.indexer.refresh();
  const db = engine.context.index;
  /** Oldest first, with their facts. */
  const sessions = () =>
    listSessions(db, { withSubagents: true, order: 'started' })
      .reverse()
      .map(({ id }) => getSession(db, id));
  return {
    engine,
    db,
    dataDir,
    sessions,
    /** What `carryover index` does. */
    archive: async () => {
      await engine.indexer.refresh();
      await engine.indexer.runStages([ARCHIVE_STAGE], 'asked');
    },
    refresh: () => engine.indexer.refresh(),
    events: (session = sessions()[0]) => [...readEvents(db, getSession(db, session.id))],
    report: (session = sessions()[0]) => sourceReport(db, session.source),
    problems: () => listProblems(db),
  };
}

/** What all the sessions come to, without the history that they repeat. */
export function countedIn({ db, sessions, events }) {
  const { total } = usageReport(db, { by: 'harness' });
  const isOwn = ({ inherited, kind }) => !inherited && kind !== 'context' && kind !== 'notice';
  const own = sessions().flatMap((session) => events(session).filter(isOwn));
  return { tokens: totalTokens(total), requests: total.requests, events: own.length };
}

export const SAMPLE_ID = '3f2a9c1e-5b7d-4e80-a1c3-9d4f6b8e2a70';

/** Writes a session in a harness's own format. */
export async function writeSample(home, harness, steps, session = {}) {
  const writer = await harnessNamed(harness).sampleWriter();
  return writer.write(home, {
    id: SAMPLE_ID,
    cwd: '/work/atlas',
    startedAt: Date.UTC(2026, 2, 9, 10),
    steps,
    ...session,
  });
}

/** An event in a few words, for comparing whole conversations. */
export function gist(event) {
  const marks = `${event.inherited ? ' (inherited)' : ''}${event.abandoned ? ' (abandoned)' : ''}`;
  if (event.kind !== 'tool') return `${event.kind}: ${event.text.trim()}${marks}`;
  const { action, command, path, outcome } = event.tool;
  return `${[action, command ?? path, outcome].filter(Boolean).join(' ')}${marks}`;
}
