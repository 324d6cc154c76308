import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount, formatExactDollars, localClock, localDay, plural, UNKNOWN } from '../../shared/format.ts';
import { type ListedRequest, PAGE_REQUESTS, type RequestOrder } from '../../shared/session-usage.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { Segments } from '../ui/Segments.tsx';
import { TallyHeads, TokenCells } from './Figures.tsx';

const ORDERS = [
  ['sent', 'In order'],
  ['cost', 'Costliest'],
] as const;

export function describeScope({ scope, calls }: ListedRequest): string | undefined {
  if (scope === 'total') return calls ? `sum of ${plural(calls, 'request')}` : 'sum of requests';
  return scope && 'side request';
}

interface Props {
  readonly id: string;
  readonly count: number;
  readonly onOpen: (number: number) => void;
}

export function Requests({ id, count, onOpen }: Props): ReactNode {
  const [{ order, page }, setView] = useState<{ order: RequestOrder; page: number }>({ order: 'sent', page: 0 });
  const query = useLive(
    ['requests', id, order, page],
    () => unwrap(api.sessions[':id'].requests.$get({ param: { id }, query: { order, page: String(page) } })),
    { keepPrevious: true },
  );
  const end = Math.min(count, (page + 1) * PAGE_REQUESTS);
  const controls = (
    <>
      {count > PAGE_REQUESTS && (
        <>
          <span className="muted figures">
            {formatCount(page * PAGE_REQUESTS + 1)}–{formatCount(end)} of {formatCount(count)}
          </span>
          <Button
            small
            look="quiet"
            aria-label="Previous requests"
            disabled={page === 0}
            onClick={() => setView({ order, page: page - 1 })}
          >
            <ChevronLeft />
          </Button>
          <Button
            small
            look="quiet"
            aria-label="Next requests"
            disabled={end === count}
            onClick={() => setView({ order, page: page + 1 })}
          >
            <ChevronRight />
          </Button>
        </>
      )}
      <Segments label="Order" value={order} choices={ORDERS} onChange={(next) => setView({ order: next, page: 0 })} />
    </>
  );
  return (
    <Card title="Requests" flush aside={controls}>
      <Loaded query={query}>
        {(requests) => (
          <table className="table usage-table">
            <thead>
              <tr>
                <th>Request</th>
                <TallyHeads />
              </tr>
            </thead>
            <tbody>
              {requests.map((request) => (
                <Row key={request.number} request={request} onOpen={onOpen} />
              ))}
            </tbody>
          </table>
        )}
      </Loaded>
    </Card>
  );
}

function Row({ request, onOpen }: Pick<Props, 'onOpen'> & { readonly request: ListedRequest }): ReactNode {
  const { number, at, model, caveat } = request;
  const about = [at === null ? UNKNOWN : localClock(at), describeScope(request), caveat && 'inexact', model];
  return (
    <tr className="usage-opens">
      <td className="usage-name">
        <button type="button" title={at === null ? undefined : localDay(at)} onClick={() => onOpen(number)}>
          #{number} <span className="muted">{about.filter(Boolean).join(' · ')}</span>
        </button>
      </td>
      <TokenCells tokens={request} />
      <td className="figures">{formatExactDollars(request.costUsd)}</td>
    </tr>
  );
}
