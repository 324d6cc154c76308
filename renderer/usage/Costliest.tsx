import type { ReactNode } from 'react';
import { formatCompact, formatCount, formatDollars } from '../../shared/format.ts';
import type { TurnShare } from '../../shared/session-usage.ts';
import { api, unwrap } from '../api/client.ts';
import { useStudy } from '../api/queries.ts';
import { eventHref } from '../app/address.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Card } from '../ui/Card.tsx';
import { Failure } from '../ui/Placeholder.tsx';
import { RankingRow, RankingTable } from './Figures.tsx';

export function CostliestTurns({
  id,
  turns,
}: {
  readonly id: string;
  readonly turns: readonly TurnShare[];
}): ReactNode {
  if (turns.length < 2) return null;
  return (
    <Card title="Costliest turns" flush>
      <RankingTable of="Prompt">
        {turns.map((turn) => (
          <RankingRow key={turn.seq} tally={turn}>
            <a href={eventHref(id, turn.seq)} title={turn.prompt}>
              {turn.prompt || 'A prompt without text'}
            </a>
          </RankingRow>
        ))}
      </RankingTable>
    </Card>
  );
}

export function CostliestOutputs({ session: { id, cost, usage } }: SessionProps): ReactNode {
  // It reads the whole session, so it follows the session's requests and prices rather than every change of the index.
  const query = useStudy(['output-costs', id], [cost, usage], (abortable) =>
    unwrap(api.sessions[':id']['output-costs'].$get({ param: { id } }, abortable)),
  );
  if (!query.error && !query.data?.length) return null;
  return (
    <Card title="Costliest tool outputs" flush>
      {query.error && <Failure error={query.error} retry={() => void query.refetch()} />}
      <table className="table usage-table">
        <thead>
          <tr>
            <th>Call</th>
            <th className="figures">Tokens</th>
            <th className="figures">Times sent</th>
            <th className="figures">Cost</th>
          </tr>
        </thead>
        <tbody>
          {query.data?.map(({ seq, tool, subject, tokens, timesSent, costUsd }) => (
            <tr key={seq} className="usage-opens">
              <td className="usage-name">
                <a href={eventHref(id, seq)} title={subject}>
                  <span className="muted">{tool}</span> <code>{subject}</code>
                </a>
              </td>
              <td className="figures">~{formatCompact(tokens)}</td>
              <td className="figures">{formatCount(timesSent)}</td>
              <td className="figures">{costUsd === null ? 'unpriced' : formatDollars(costUsd).replace(/^\$/, '~$')}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted usage-card-note">
        Estimated from each output's length, taking it to be sent with every request until the next compaction.
      </p>
    </Card>
  );
}
