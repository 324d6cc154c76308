import { plural } from '../../../shared/format.ts';
import { STAGES } from '../../engine/stages.ts';
import { countIndexed, listProblems } from '../../index/query/problems.ts';
import { archiveNotes } from '../archive-notes.ts';
import { withEngine, withProgress } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { describeProblem, print, printJson, warn } from '../output.ts';

export function run(options: GlobalOptions): Promise<void> {
  return withEngine(options, async (engine) => {
    await withProgress(engine, () => engine.indexer.runStages(STAGES, 'asked'));
    for (const note of archiveNotes(await engine.run('archiveStatus', null))) warn(note);
    const counts = countIndexed(engine.context.index);
    const problems = listProblems(engine.context.index);
    if (options.json) return printJson({ sessions: counts.sessions, problems });
    for (const problem of problems) warn(describeProblem(problem));
    return print(`${plural(counts.sessions, 'session')} indexed, ${plural(counts.problems, 'problem')}.`);
  });
}
