import type { ReactNode } from 'react';
import { formatCount, formatExactDollars, localClock, localDay } from '../../shared/format.ts';
import type { ListedRequest } from '../../shared/session-usage.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { eventHref } from '../app/address.ts';
import { Code } from '../content/Code.tsx';
import { prettyJson } from '../events/pretty.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { Figure, TOKEN_KINDS } from './Figures.tsx';
import { describeScope } from './Requests.tsx';

interface Props {
  readonly id: string;
  readonly number: string;
  readonly onClose: () => void;
}

export function RequestDialog({ id, number, onClose }: Props): ReactNode {
  const query = useLive(['request', id, number], () =>
    unwrap(api.sessions[':id'].requests[':number'].$get({ param: { id, number } })),
  );
  return (
    <Dialog title={`Request ${number}`} wide onClose={onClose}>
      <Loaded query={query}>
        {({ request, raw }) => (
          <>
            <Counts request={request} />
            <code className="muted usage-path">
              {[raw.path, request.record.line ?? request.record.row].filter(Boolean).join(':')}
            </code>
            <div className="usage-dialog-list">
              <Code code={/^\s*[[{]/.test(raw.text) ? prettyJson(raw.text) : raw.text} language="json" />
            </div>
            <div className="dialog-actions">
              {raw.length > raw.text.length && (
                <span className="muted usage-cut">
                  The first {formatCount(raw.text.length)} of {formatCount(raw.length)} characters
                </span>
              )}
              <a className="button" href={eventHref(id, Math.max(0, request.seq))}>
                Show in the timeline
              </a>
              <Button onClick={onClose}>Close</Button>
            </div>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Counts({ request }: { readonly request: ListedRequest }): ReactNode {
  const { at, model, caveat, cacheWrite1h, recordedCostUsd } = request;
  const about = [
    at !== null && `${localDay(at)} ${localClock(at)}`,
    model,
    describeScope(request),
    cacheWrite1h && `${formatCount(cacheWrite1h)} tokens cached for an hour`,
    caveat,
  ];
  return (
    <>
      <p className="muted">{about.filter(Boolean).join(' · ')}</p>
      <dl className="card usage-headline">
        <Figure name="Cost, estimated">{formatExactDollars(request.costUsd)}</Figure>
        {recordedCostUsd !== undefined && <Figure name="Cost, recorded">{formatExactDollars(recordedCostUsd)}</Figure>}
        {TOKEN_KINDS.map(({ field, name }) => (
          <Figure key={field} name={name}>
            {formatCount(request[field])}
          </Figure>
        ))}
      </dl>
    </>
  );
}
