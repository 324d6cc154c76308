import type { ReactNode } from 'react';
import type { UsageReport } from '../../shared/usage-report.ts';
import { ESTIMATE_NOTE, priceTableNote, totalNotes, unpricedNote } from '../../shared/usage-wording.ts';
import { api, unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { href } from '../app/address.ts';

export function usePriceTableNote(): string {
  const table = useFixed(['price-table'], () => unwrap(api.prices.table.$get())).data;
  return table ? priceTableNote(table) : '';
}

/** All that must be read with a total. */
export function Caveats({
  report,
  more = [],
}: {
  readonly report: UsageReport;
  readonly more?: readonly string[];
}): ReactNode {
  const tableNote = usePriceTableNote();
  const price = report.unpricedModels.find(({ model }) => model)?.model ?? undefined;
  return (
    <>
      {report.total.incomplete && (
        <p className="banner" data-tone="amber">
          {unpricedNote(report)}
          {price && (
            <a className="button push-right usage-banner-action" data-small href={href(['settings'], { price })}>
              Set a price
            </a>
          )}
        </p>
      )}
      <p className="muted usage-note">{[...more, ...totalNotes(report), ESTIMATE_NOTE, tableNote].join(' ')}</p>
    </>
  );
}
