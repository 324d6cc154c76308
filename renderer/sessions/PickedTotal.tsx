import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCost, formatCount } from '../../shared/format.ts';
import { costOf, type UsageTotal } from '../../shared/usage-report.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { href } from '../app/address.ts';
import { useCommand } from '../commands/commands.ts';
import { Button } from '../ui/Button.tsx';
import { picks, togglePick } from './picks.ts';

function describe(total: UsageTotal): string {
  if (total.requests === 0) return 'No tokens recorded';
  const cost = formatCost(costOf(total)) + (total.costUsd === null ? '' : ' est.');
  return total.sessionsWithoutTokens > 0 ? `${cost}; no tokens recorded in ${total.sessionsWithoutTokens}` : cost;
}

/** What the picked sessions cost together. */
export function PickedTotal({ open }: { readonly open: string | undefined }): ReactNode {
  const sessions = [...picks.use()];
  useCommand('pickSession', open ? () => togglePick(open) : undefined);
  const query = useLive(
    ['picked-total', sessions],
    () => unwrap(api.usage.$post({ json: { by: 'model', sessions } })),
    {
      enabled: sessions.length > 0,
      keepPrevious: true,
    },
  );
  if (sessions.length === 0) return null;
  const total = query.data?.total;
  return (
    <section className="row picked-total" aria-label="Selected sessions">
      <div role="status">
        {formatCount(sessions.length)} selected<p className="muted">{total ? describe(total) : query.error?.message}</p>
      </div>
      <a className="button push-right" data-small href={href(['usage'], { sessions: sessions.join() })}>
        Usage
      </a>
      <Button small look="quiet" aria-label="Clear the selection" onClick={() => picks.set([])}>
        <X />
      </Button>
    </section>
  );
}
