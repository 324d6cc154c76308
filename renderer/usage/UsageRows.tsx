import { type ReactNode, useState } from 'react';
import { formatCount } from '../../shared/format.ts';
import { isPeriod, type UsageReport } from '../../shared/usage-report.ts';
import { formatShare, GROUPING_NAMES } from '../../shared/usage-wording.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { TallyCells, TallyHeads } from './Figures.tsx';
import { useKeyNamer } from './page-query.ts';

const FIRST_ROWS = 12;

interface Props {
  readonly report: UsageReport;
  readonly onOpen: (key: string | null) => void;
}

export function UsageRows({ report: { by, rows, total }, onOpen }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const nameOf = useKeyNamer(by);
  const shown = (isPeriod(by) ? rows.toReversed() : rows).slice(0, showsAll ? undefined : FIRST_ROWS);
  const toggle = rows.length > FIRST_ROWS && (
    <Button small look="quiet" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? 'Show fewer' : `Show all ${formatCount(rows.length)}`}
    </Button>
  );
  return (
    <Card title={`Tokens and cost by ${by}`} flush aside={toggle}>
      <div className="usage-rows">
        <table className="table usage-table">
          <thead>
            <tr>
              <th>{GROUPING_NAMES[by]}</th>
              <th className="figures">Sessions</th>
              <th className="figures usage-wide">Cache hits</th>
              <TallyHeads />
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row.key} className="usage-opens">
                <td className="usage-name" data-date={isPeriod(by) || undefined}>
                  <button type="button" title={row.key ?? undefined} onClick={() => onOpen(row.key)}>
                    {nameOf(row.key)}
                  </button>
                </td>
                <td className="figures">{formatCount(row.sessions)}</td>
                <td className="figures usage-wide">{formatShare(row.cacheHitRate)}</td>
                <TallyCells tally={row} />
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <td>{shown.length < rows.length ? `Total of all ${formatCount(rows.length)}` : 'Total'}</td>
              <td className="figures">{formatCount(total.sessions)}</td>
              <td className="figures usage-wide">{formatShare(total.cacheHitRate)}</td>
              <TallyCells tally={total} />
            </tr>
          </tfoot>
        </table>
      </div>
    </Card>
  );
}
