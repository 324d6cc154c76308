import { type ReactNode, useState } from 'react';
import { formatCost, plural } from '../../shared/format.ts';
import { baseName } from '../../shared/text.ts';
import { costOf, isPeriod, type SessionShare, type UsageRow } from '../../shared/usage-report.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { changeParams, href } from '../app/address.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { HarnessDot, useHarness } from '../ui/Harness.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { RankingRow, RankingTable } from './Figures.tsx';
import { type PageQuery, useKeyNamer } from './page-query.ts';

const PAGE_SESSIONS = 100;

export function SessionShares({ shares }: { readonly shares: readonly SessionShare[] }): ReactNode {
  return (
    <RankingTable of="Session">
      {shares.map((share) => (
        <Share key={share.id} share={share} />
      ))}
    </RankingTable>
  );
}

function Share({ share }: { readonly share: SessionShare }): ReactNode {
  const origin = [useHarness(share.harness).name, share.project && baseName(share.project)];
  return (
    <RankingRow tally={share}>
      <a className="usage-session" href={href(['session', share.id, 'usage'])} title={share.title}>
        <HarnessDot id={share.harness} />
        <span className="truncate">{share.title}</span>
        <span className="muted truncate">{origin.filter(Boolean).join(' · ')}</span>
      </a>
    </RankingRow>
  );
}

/** The sessions behind one bar, each with its share of that bar alone. */
export function SessionsDialog({ query, row }: { readonly query: PageQuery; readonly row: UsageRow }): ReactNode {
  const [limit, setLimit] = useState(PAGE_SESSIONS);
  const { by } = query;
  const json = { ...query, key: row.key, limit };
  const shares = useLive(['usage-sessions', json], () => unwrap(api.usage.sessions.$post({ json })), {
    keepPrevious: true,
  });
  const close = (): void => changeParams({ row: undefined });
  return (
    <Dialog title={useKeyNamer(by)(row.key)} wide onClose={close}>
      <p className="muted">
        {formatCost(costOf(row))} in {plural(row.sessions, 'session')}, subagents included. Each shows its share of this{' '}
        {by} alone.
      </p>
      <div className="card usage-dialog-list">
        <Loaded query={shares}>{(loaded) => <SessionShares shares={loaded} />}</Loaded>
      </div>
      <div className="dialog-actions">
        {row.sessions > limit && <Button onClick={() => setLimit(limit * 4)}>Show more</Button>}
        {!isPeriod(by) && row.key !== null && (
          <Button onClick={() => changeParams({ [by]: row.key ?? undefined, by: undefined, row: undefined })}>
            Show this {by} over time
          </Button>
        )}
        <Button onClick={close}>Close</Button>
      </div>
    </Dialog>
  );
}
