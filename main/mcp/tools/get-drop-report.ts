import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import type { AuditItem, CompactionReport } from '../../../shared/audit.ts';
import { isRule } from '../../../shared/audit-views.ts';
import {
  compactionFacts,
  continuedNote,
  NEVER_COMPACTED,
  NO_SUMMARY,
  ruleSurvival,
  sizeCaveat,
} from '../../../shared/audit-wording.ts';
import { UserError } from '../../../shared/errors.ts';
import { plural } from '../../../shared/format.ts';
import { hiderFor } from '../../engine/session-secrets.ts';
import { continuationsOf } from '../../index/query/session-tree.ts';
import { cleanLine, onePage, READ_ONLY } from '../answer.ts';
import type { Connection } from '../connection.ts';
import { addTool } from '../tool.ts';
import { sessionLine, sessionName } from '../wording.ts';

const input = z.object({
  session: sessionName.default('last').describe("An id. Default: the project's newest session, which is likely yours."),
  compaction: z.int().min(1).optional().describe('Which compaction, from 1. Default: the latest.'),
});

export function addGetDropReport(server: McpServer, connection: Connection): void {
  const description =
    "Show which of the user's rules, and which decisions, todos, facts and failed attempts, a compaction dropped or altered, in their original words.";
  const tool = { name: 'get_drop_report', title: 'Get a drop report', description, input, annotations: READ_ONLY };
  addTool(server, connection, tool, async (request) => {
    const { engine, scope } = await connection.history();
    const session = scope.session(request.session);
    const { compactions } = await engine.run('audit', { id: session.id });
    const hide = hiderFor(engine.context.index, session);
    const continued = continuationsOf(engine.context.index, session.id).map((next) =>
      scope.covers(next) ? continuedNote(next) : 'This session was compacted and continued in another project.',
    );
    if (compactions.length === 0) return hide(`${sessionLine(session)}\n\n${continued.join('\n') || NEVER_COMPACTED}`);
    const number = request.compaction ?? compactions.length;
    const report = compactions[number - 1];
    if (!report) throw new UserError(`This session has ${plural(compactions.length, 'compaction')}.`);
    const heading = [`Compaction ${number} of ${compactions.length}`, compactionFacts(report), sizeCaveat(report)];
    return hide(
      [sessionLine(session), heading.filter(Boolean).join(' · '), ...findings(report), ...continued].join('\n\n'),
    );
  });
}

function findings(report: CompactionReport): string[] {
  const missing = report.items.filter(({ verdict }) => verdict !== 'kept');
  const open = missing.filter(({ ended }) => !ended);
  const ended = missing.length - open.length;
  const lines = onePage([...open.filter(isRule), ...open.filter((item) => !isRule(item))].map(itemLine));
  return [
    `${ruleSurvival(report)}.${report.summaryState === 'readable' ? '' : ` ${NO_SUMMARY[report.summaryState]}`}`,
    ...(missing.length === 0 ? ['No loss was found.'] : []),
    ...(lines.length > 0 ? [lines.join('\n')] : []),
    ...(ended > 0 ? [`Left out, as lifted, replaced or done since: ${plural(ended, 'item')}.`] : []),
    ...(lines.length < open.length ? [`No room for ${plural(open.length - lines.length, 'more item')}.`] : []),
    'Items are found and matched by heuristics.',
  ];
}

function itemLine({ kind, inferred, verdict, text, evidence, fromBaton }: AuditItem): string {
  const altered = verdict === 'altered' && evidence?.where === 'summary';
  const became = altered ? ` (the summary says: ${cleanLine(evidence.quote, 400)})` : '';
  const label = [inferred && 'possible', kind === 'constraint' ? 'rule' : kind, fromBaton && 'from a baton'];
  return `- ${verdict} ${label.filter(Boolean).join(' ')}: ${cleanLine(text, 2000)}${became}`;
}
