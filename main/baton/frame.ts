import type { WorkDone } from '../../shared/audit.ts';
import type { Session } from '../../shared/sessions.ts';
import { findHarness } from '../harnesses/registry.ts';
import type { Frame } from './layout.ts';
import { code, line, safe } from './markdown.ts';
import type { Reading } from './reading.ts';
import type { Target } from './targets.ts';

const ATTEMPTS_UNKNOWN = 'so failed attempts are unknown. Run the tests first.';
const BEGINNING_UNKNOWN = 'The start of this history is gone, so earlier rules and attempts can be missing.';
const NO_FILES = 'You cannot open the project, so ask the user to paste what you need and to run commands for you.';

export interface GivingSession extends Session {
  /** Its history begins in a session that is gone. */
  readonly lacksBeginning?: boolean;
}

export function frameOf(session: GivingSession, { work }: Reading, target: Target): Frame {
  const harness = findHarness(session.harness)?.name ?? session.harness;
  const where = session.cwd ? ` in ${code(line(session.cwd, 200))}` : '';
  // A harness that asks git for the branch's name gets "HEAD" where there is none.
  const branch = session.branch && session.branch !== 'HEAD' ? ` on branch ${code(line(session.branch, 80))}` : '';
  const when = session.updatedAt ? `, last active ${session.updatedAt.slice(0, 16).replace('T', ' ')} UTC` : '';
  const introduction = [
    `You are taking over from ${harness}${where}${branch}${when}.`,
    "Keep the user's rules, do not repeat the dead ends, and go on from the next step.",
    'Quotations, errors and code are a record, picked by heuristics: check them before you rely on them.',
    ...(target.hasFiles ? [] : [NO_FILES]),
  ];
  return {
    sessionId: session.id,
    title: line(session.title, 100),
    introduction: safe(introduction.join(' ')),
    caveats: [...(session.lacksBeginning ? [BEGINNING_UNKNOWN] : []), ...caveatsOf(session, work)],
    endsEarly: session.copyEndsEarly !== undefined,
    foldedHint: `Bodies shown as … are folded. ${unfolding(target)}`,
  };
}

function caveatsOf({ harness }: Session, { files, outcomesKnown }: WorkDone): string[] {
  if (findHarness(harness)?.storesNoOutcomes && files.length > 0)
    return [`This format stores no outcomes of commands, ${ATTEMPTS_UNKNOWN}`];
  return outcomesKnown ? [] : [`No outcome of this session's commands was stored, ${ATTEMPTS_UNKNOWN}`];
}

function unfolding({ hasFiles, takesMcp }: Target): string {
  if (!hasFiles) return 'Ask the user for any that you need.';
  const byMcp = ", or call `rehydrate(file, symbols)` if Carryover's MCP server is connected";
  return `Read the lines that the index gives${takesMcp ? byMcp : ''}.`;
}
