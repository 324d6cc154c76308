import type { ReactNode } from 'react';
import { formatCount, formatDollars } from '../../shared/format.ts';
import type { TotalCheck } from '../../shared/session-usage.ts';
import { type Tokens, totalTokens } from '../../shared/usage.ts';
import { describeVerdict } from '../../shared/usage-wording.ts';
import { Badge, type Tone } from '../ui/Badge.tsx';
import { Card } from '../ui/Card.tsx';
import { TokenCells, TokenHeads } from './Figures.tsx';

const TONES: Partial<Record<TotalCheck['verdict'], Tone>> = { 'adds-up': 'green', differs: 'amber' };

export function TotalCheckCard({
  check,
  harness,
}: {
  readonly check: TotalCheck;
  readonly harness: string;
}): ReactNode {
  const { verdict, counted, stated, statedCostUsd, reasons } = check;
  const isChecked = verdict === 'adds-up' || verdict === 'differs';
  const notes = [
    ...reasons,
    verdict === 'differs' && reasons.length === 0 && 'The reason is not known.',
    verdict === 'no-total' &&
      `${harness} wrote no total of tokens for this session, so there is none to check against.`,
    statedCostUsd !== null && `${harness} puts the cost at ${formatDollars(statedCostUsd)}.`,
  ].filter(Boolean);
  return (
    <Card
      title={isChecked ? `Checked against ${harness}` : `${harness}'s own total`}
      flush
      aside={<Badge tone={TONES[verdict]}>{describeVerdict(check)}</Badge>}
    >
      {stated && (
        <table className="table usage-table">
          <thead>
            <tr>
              <th>Tokens</th>
              <TokenHeads />
              <th className="figures">All</th>
            </tr>
          </thead>
          <tbody>
            <Sum name="Our sum" tokens={counted} />
            <Sum name="Its total" tokens={stated} />
          </tbody>
        </table>
      )}
      {notes.length > 0 && <p className="muted usage-card-note">{notes.join(' ')}</p>}
    </Card>
  );
}

function Sum({ name, tokens }: { readonly name: string; readonly tokens: Tokens | null }): ReactNode {
  return (
    <tr>
      <td className="usage-name">{name}</td>
      <TokenCells tokens={tokens} />
      <td className="figures">{formatCount(tokens && totalTokens(tokens))}</td>
    </tr>
  );
}
