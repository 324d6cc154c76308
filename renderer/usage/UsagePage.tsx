import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { usageCsv } from '../../shared/usage-csv.ts';
import { GROUPINGS, type UsageReport } from '../../shared/usage-report.ts';
import { GROUPING_NAMES } from '../../shared/usage-wording.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { changeParams, type Params, useAddress } from '../app/address.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { useNow } from '../ui/clock.ts';
import { Loaded } from '../ui/Placeholder.tsx';
import { Segments } from '../ui/Segments.tsx';
import { saveText } from '../ui/save.ts';
import { Caveats } from './Caveats.tsx';
import { EmptyUsage } from './EmptyUsage.tsx';
import { Headline } from './Figures.tsx';
import { fittingPeriod, isShortRange, type PageQuery, pageQuery } from './page-query.ts';
import { SessionShares, SessionsDialog } from './SessionShares.tsx';
import { type Measure, UsageChart } from './UsageChart.tsx';
import { UsageFilters } from './UsageFilters.tsx';
import { UsageRows } from './UsageRows.tsx';

const MEASURES = [
  ['cost', 'Cost'],
  ['tokens', 'Tokens'],
] as const;

export function UsagePage(): ReactNode {
  const { params } = useAddress();
  const query = pageQuery(params, useNow());
  const isGrouped = params.by === query.by;
  const loaded = useLive(['usage', query, isGrouped], () => loadReport(query, isGrouped), { keepPrevious: true });
  const report = loaded.data?.report;
  return (
    <div className="scroller usage-view">
      <div className="page-column stack">
        <div className="row">
          <h1 className="page-title">Usage</h1>
          <Button className="push-right" disabled={!report?.rows.length} onClick={() => report && saveCsv(report)}>
            <Download /> Export CSV
          </Button>
        </div>
        <UsageFilters params={params} query={query} />
        <Loaded query={loaded}>{(data) => <Report {...data} params={params} />}</Loaded>
      </div>
    </div>
  );
}

async function loadReport(query: PageQuery, isGrouped: boolean): Promise<Omit<ReportProps, 'params'>> {
  const report = await unwrap(api.usage.$post({ json: query }));
  const by = isGrouped ? query.by : fittingPeriod(report, query);
  return by === query.by ? { query, report } : loadReport({ ...query, by }, true);
}

function saveCsv(report: UsageReport): void {
  saveText(usageCsv(report), `usage-by-${report.by}.csv`);
}

/** As JSON, which tells the row without a key from any that has one. */
function openRow(key: string | null): void {
  changeParams({ row: JSON.stringify(key) });
}

interface ReportProps {
  readonly report: UsageReport;
  readonly query: PageQuery;
  readonly params: Params;
}

function Report({ report, query, params }: ReportProps): ReactNode {
  if (report.rows.length === 0) return <EmptyUsage report={report} query={query} />;
  const measure: Measure = params.measure === 'tokens' || !report.total.costUsd ? 'tokens' : 'cost';
  const groupings = GROUPINGS.filter((by) => by !== 'hour' || by === query.by || isShortRange(query));
  const opened = report.rows.find(({ key }) => JSON.stringify(key) === params.row);
  return (
    <>
      <Headline tally={report.total} />
      <Caveats report={report} />
      <section className="card" aria-label="Chart">
        <div className="card-head">
          <Segments
            label="Group by"
            value={query.by}
            choices={groupings.map((by) => [by, GROUPING_NAMES[by]])}
            onChange={(by) => changeParams({ by })}
          />
          <span className="push-right" />
          {Boolean(report.total.costUsd) && (
            <Segments
              label="Measure"
              value={measure}
              choices={MEASURES}
              onChange={(next) => changeParams({ measure: next })}
            />
          )}
        </div>
        <div className="card-body">
          <UsageChart report={report} query={query} measure={measure} onOpen={openRow} />
        </div>
      </section>
      <UsageRows report={report} onOpen={openRow} />
      <Card title="Costliest sessions" flush>
        <SessionShares shares={report.costliestSessions} />
      </Card>
      {opened && <SessionsDialog query={query} row={opened} />}
    </>
  );
}
