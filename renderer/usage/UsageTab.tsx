import { Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import type { SessionUsage } from '../../shared/session-usage.ts';
import { formatRequests, NOT_RECORDED } from '../../shared/usage-wording.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { changeParams, sessionHref, useAddress } from '../app/address.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Card } from '../ui/Card.tsx';
import { useHarness } from '../ui/Harness.tsx';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { Caveats } from './Caveats.tsx';
import { CostliestOutputs, CostliestTurns } from './Costliest.tsx';
import { Headline, TallyCells, TallyHeads } from './Figures.tsx';
import { RequestCharts } from './RequestCharts.tsx';
import { RequestDialog } from './RequestDialog.tsx';
import { Requests } from './Requests.tsx';
import { TotalCheckCard } from './TotalCheckCard.tsx';

interface UsageProps {
  readonly usage: SessionUsage;
}

export function UsageTab({ session }: SessionProps): ReactNode {
  const { id } = session;
  const query = useLive(['session-usage', id], () => unwrap(api.sessions[':id'].usage.$get({ param: { id } })));
  return <Loaded query={query}>{(usage) => <Sheet session={session} usage={usage} />}</Loaded>;
}

function openRequest(number?: number): void {
  changeParams({ request: number?.toString() });
}

function Sheet({ session, usage }: SessionProps & UsageProps): ReactNode {
  const harness = useHarness(session.harness).name;
  const { request } = useAddress().params;
  const { report, subagents, inheritedRequests, listedRequests } = usage;
  const scope = [
    subagents.length > 0 && `Includes ${plural(subagents.length, 'subagent')}.`,
    inheritedRequests > 0 && `Counted in the session it came from: ${plural(inheritedRequests, 'copied request')}.`,
  ].filter((note) => note !== false);
  if (report.total.requests === 0) {
    return (
      <Empty icon={Coins} title={inheritedRequests > 0 ? 'No requests of its own' : 'No tokens recorded'}>
        {inheritedRequests > 0
          ? scope.join(' ')
          : `${harness} stored no token counts for this session, so its cost is unknown.`}
      </Empty>
    );
  }
  return (
    <div className="scroller usage-view">
      <div className="stack">
        <Headline tally={report.total} />
        <Caveats report={report} more={scope} />
        <RequestCharts usage={usage} onOpen={openRequest} />
        <TotalCheckCard check={usage.check} harness={harness} />
        <Models usage={usage} />
        {subagents.length > 0 && <Subagents usage={usage} />}
        <CostliestTurns id={session.id} turns={usage.costliestTurns} />
        <CostliestOutputs session={session} />
        {listedRequests > 0 && <Requests id={session.id} count={listedRequests} onOpen={openRequest} />}
      </div>
      {request && <RequestDialog id={session.id} number={request} onClose={() => openRequest()} />}
    </div>
  );
}

function Models({ usage }: UsageProps): ReactNode {
  return (
    <Card title="Models" flush>
      <table className="table usage-table">
        <thead>
          <tr>
            <th>Model</th>
            <th className="figures usage-wide">Requests</th>
            <TallyHeads />
          </tr>
        </thead>
        <tbody>
          {usage.report.rows.map((row) => (
            <tr key={row.key}>
              <td className="usage-name" title={row.key ?? undefined}>
                {row.key ?? NOT_RECORDED}
              </td>
              <td className="figures usage-wide">{formatRequests(row)}</td>
              <TallyCells tally={row} />
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function Subagents({ usage }: UsageProps): ReactNode {
  return (
    <Card title="Subagents" flush>
      <table className="table usage-table">
        <thead>
          <tr>
            <th>Session</th>
            <TallyHeads />
          </tr>
        </thead>
        <tbody>
          <tr>
            <td className="usage-name">This session</td>
            <TallyCells tally={usage.own} />
          </tr>
          {usage.subagents.map((subagent) => (
            <tr key={subagent.id} className="usage-opens">
              <td className="usage-name" style={{ paddingLeft: 14 + Math.min(subagent.depth, 4) * 12 }}>
                <a href={sessionHref(subagent.id, 'usage')} title={subagent.title}>
                  {subagent.title}
                </a>
              </td>
              <TallyCells tally={subagent} />
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td>Total</td>
            <TallyCells tally={usage.report.total} />
          </tr>
        </tfoot>
      </table>
    </Card>
  );
}
