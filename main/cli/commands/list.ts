import { plural } from '../../../shared/format.ts';
import type { Session } from '../../../shared/sessions.ts';
import { hasAnyVersion } from '../../archive/versions.ts';
import type { Context } from '../../engine/context.ts';
import { RULES_STAGE } from '../../engine/stages.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { countIndexed } from '../../index/query/problems.ts';
import { listSessions, type SessionQuery } from '../../index/query/session-list.ts';
import { lostRuleCount } from '../../index/rule-tallies.ts';
import { subagentsOf } from '../../index/usage/subagents.ts';
import { warnOfBacklog } from '../backlog-note.ts';
import { withEngine, withProgress } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { outputWidth, paint, print, printJson, warn } from '../output.ts';
import { projectNamed } from '../project-option.ts';
import { sessionTable } from '../session-table.ts';
import { warnOfShrunkFiles } from '../shrunk-note.ts';

type Options = GlobalOptions & SessionQuery & { readonly all?: boolean };

const DEFAULT_LIMIT = 25;

function keepsAnyCopy(context: Context): boolean {
  const archive = context.existingArchive();
  return archive !== undefined && hasAnyVersion(archive);
}

function tableNotes(context: Context, { all, demo }: Options, sessions: readonly Session[]): string[] {
  const isUndecided = !demo && !context.locations.archiveOff && context.settings().archive.enabled === null;
  return [
    !all &&
      sessions.some(({ id }) => subagentsOf(context.index, id).length > 0) &&
      'Tokens and cost leave out subagents: --all lists them, and `carryover usage ID` adds them up.',
    isUndecided &&
      !keepsAnyCopy(context) &&
      'No copies are kept, so a session that its harness deletes is lost. Decide with `carryover archive on` or `off`.',
  ].filter((note) => note !== false);
}

export function run(options: Options): Promise<void> {
  const harness = options.harness && harnessNamed(options.harness).id;
  const limit = options.limit ?? (options.all ? undefined : DEFAULT_LIMIT);
  return withEngine(options, async (engine) => {
    warnOfShrunkFiles(engine.context);
    const { context } = engine;
    if (options.lostRules) await withProgress(engine, () => engine.indexer.runStages([RULES_STAGE]));
    const selection = { ...options, harness, project: projectNamed(context, options.project) };
    const found = listSessions(context.index, {
      ...selection,
      withSubagents: options.all,
      limit: limit && limit + 1,
    });
    const sessions = found
      .slice(0, limit)
      .map((session) =>
        options.lostRules ? { ...session, lostRules: lostRuleCount(context.index, session.id) } : session,
      );
    const counts = countIndexed(context.index);
    if (options.json) await printJson(sessions);
    else if (sessions.length > 0) await print(sessionTable(sessions, outputWidth()));
    else if (counts.sessions > 0) await print('No session fits these filters.');
    else await print(`No sessions found under ${paint(context.locations.home)}. Add --demo to see a made-up history.`);
    if (found.length === 0 && counts.sessions > 0)
      (await import('../empty-selection.ts')).warnWhyEmpty(context.index, selection);
    if (found.length > sessions.length) warn('There are more: add --all or --limit.');
    if (!options.json && sessions.length > 0) for (const note of tableNotes(context, options, sessions)) warn(note);
    warnOfBacklog(context, options);
    if (counts.problems > 0)
      warn(`${plural(counts.problems, 'problem')} in reading the stores: \`carryover doctor\` lists them.`);
  });
}
