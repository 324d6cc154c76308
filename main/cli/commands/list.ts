import { formatCompact, formatCost, localClock, localDay, plural, UNKNOWN } from '../../../shared/format.ts';
import type { Session } from '../../../shared/sessions.ts';
import { baseName, oneLine } from '../../../shared/text.ts';
import { totalTokens } from '../../../shared/usage.ts';
import { hasAnyVersion } from '../../archive/versions.ts';
import type { Context } from '../../engine/context.ts';
import { RULES_STAGE } from '../../engine/stages.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { countIndexed } from '../../index/query/problems.ts';
import { listSessions, type SessionQuery } from '../../index/query/session-list.ts';
import { lostRuleCount } from '../../index/rule-tallies.ts';
import { subagentsOf } from '../../index/usage/subagents.ts';
import { withEngine, withProgress } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, table, warn } from '../output.ts';

type Options = GlobalOptions & SessionQuery & { readonly all?: boolean };

const DEFAULT_LIMIT = 25;
const COLUMNS = [
  { title: 'ID' },
  { title: 'Updated' },
  { title: 'Harness' },
  { title: 'Project' },
  { title: 'Tokens', figures: true },
  { title: 'Cost', figures: true },
  { title: 'Title' },
];

function rowOf(session: Session & { readonly lostRules?: number }): string[] {
  const updated = session.updatedAt === null ? null : Date.parse(session.updatedAt);
  return [
    paint(session.id.slice(0, 8), 'yellow'),
    updated === null ? UNKNOWN : `${localDay(updated)} ${localClock(updated)}`,
    session.harness,
    session.project ? oneLine(baseName(session.project), 24) : UNKNOWN,
    formatCompact(session.usage && totalTokens(session.usage)),
    formatCost(session.cost),
    (session.sourceGone ? paint('[recovered] ', 'yellow') : '') +
      (session.relation ? paint(`[${session.relation}] `, 'dim') : '') +
      oneLine(session.title, 60) +
      (session.lostRules ? paint(` [${plural(session.lostRules, 'rule')} lost]`, 'red') : ''),
  ];
}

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
    const { context } = engine;
    if (options.lostRules) await withProgress(engine, () => engine.indexer.runStages([RULES_STAGE]));
    const found = listSessions(context.index, {
      ...options,
      harness,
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
    else if (sessions.length > 0) await print(table(COLUMNS, sessions.map(rowOf)));
    else if (counts.sessions > 0) await print('No session fits these filters.');
    else await print(`No sessions found under ${paint(context.locations.home)}. Add --demo to see a made-up history.`);
    if (found.length > sessions.length) warn('There are more: add --all or --limit.');
    if (!options.json && sessions.length > 0) for (const note of tableNotes(context, options, sessions)) warn(note);
    if (counts.problems > 0)
      warn(`${plural(counts.problems, 'problem')} in reading the stores: \`carryover doctor\` lists them.`);
  });
}
