import './usage.css';
import type { ReactNode } from 'react';
import { formatCompact, formatCost, formatCount, UNKNOWN } from '../../shared/format.ts';
import { type Tokens, totalTokens } from '../../shared/usage.ts';
import { costOf, type Tally } from '../../shared/usage-report.ts';
import { formatRequests, formatShare } from '../../shared/usage-wording.ts';

export const TOKEN_KINDS = [
  { field: 'input', name: 'Input', colour: 'var(--series-1)' },
  { field: 'output', name: 'Output', colour: 'var(--series-2)' },
  { field: 'cacheRead', name: 'Cache read', colour: 'var(--series-4)' },
  { field: 'cacheWrite', name: 'Cache write', colour: 'var(--series-3)' },
] as const satisfies readonly { field: keyof Tokens; name: string; colour: string }[];

/** With no request, a count is unknown rather than zero. */
function countOf(tally: Tally, field: keyof Tokens): number | null {
  return tally.requests > 0 ? tally[field] : null;
}

export function Figure({
  name,
  hint,
  children,
}: {
  readonly name: string;
  readonly hint?: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <div title={hint}>
      <dt>{name}</dt>
      <dd className="figures">{children}</dd>
    </div>
  );
}

export function Headline({ tally }: { readonly tally: Tally }): ReactNode {
  return (
    <dl className="card usage-headline">
      <Figure name="Cost, estimated" hint="At API prices">
        {formatCost(costOf(tally))}
      </Figure>
      {TOKEN_KINDS.map(({ field, name }) => (
        <Figure
          key={field}
          name={name}
          hint={countOf(tally, field) === null ? 'Not recorded' : `${formatCount(tally[field])} tokens`}
        >
          {formatCompact(countOf(tally, field))}
        </Figure>
      ))}
      <Figure name="Cache hits" hint="The share of the tokens sent that came from the cache">
        {formatShare(tally.cacheHitRate)}
      </Figure>
    </dl>
  );
}

export function TokenHeads(): ReactNode {
  return TOKEN_KINDS.map(({ field, name }) => (
    <th key={field} className="figures">
      {name}
    </th>
  ));
}

export function TokenCells({ tokens }: { readonly tokens: Tokens | null }): ReactNode {
  return TOKEN_KINDS.map(({ field }) => (
    <td key={field} className="figures">
      {tokens ? formatCount(tokens[field]) : UNKNOWN}
    </td>
  ));
}

export function TallyHeads(): ReactNode {
  return (
    <>
      <TokenHeads />
      <th className="figures">Cost</th>
    </>
  );
}

export function TallyCells({ tally }: { readonly tally: Tally }): ReactNode {
  return (
    <>
      <TokenCells tokens={tally.requests > 0 ? tally : null} />
      <td className="figures">{formatCost(costOf(tally))}</td>
    </>
  );
}

/** For lists that rank things, where the kinds of token would crowd out the names. */
export function RankingTable({ of, children }: { readonly of: string; readonly children: ReactNode }): ReactNode {
  return (
    <table className="table usage-table">
      <thead>
        <tr>
          <th>{of}</th>
          <th className="figures">Requests</th>
          <th className="figures">Tokens</th>
          <th className="figures">Cost</th>
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** `children` is the link that names it. */
export function RankingRow({ tally, children }: { readonly tally: Tally; readonly children: ReactNode }): ReactNode {
  return (
    <tr className="usage-opens">
      <td className="usage-name">{children}</td>
      <td className="figures">{formatRequests(tally)}</td>
      <td className="figures">{formatCompact(totalTokens(tally))}</td>
      <td className="figures">{formatCost(costOf(tally))}</td>
    </tr>
  );
}
