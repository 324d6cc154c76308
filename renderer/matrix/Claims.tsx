import type { ReactNode } from 'react';
import type { Claim } from '../../shared/harnesses.ts';
import { ASPECTS, BASES, describeSeen, describeSurvival, type MatrixEntry } from '../../shared/matrix.ts';
import { Badge } from '../ui/Badge.tsx';
import { HarnessDot } from '../ui/Harness.tsx';

/** A column for each harness. */
export function Claims({ entries }: { readonly entries: readonly MatrixEntry[] }): ReactNode {
  const row = (title: string, cell: (entry: MatrixEntry) => ReactNode): ReactNode => (
    <tr key={title}>
      <th scope="row">{title}</th>
      {entries.map((entry) => (
        <td key={entry.id}>{cell(entry)}</td>
      ))}
    </tr>
  );
  return (
    <div className="card">
      <table className="table matrix-claims" aria-label={entries.map(({ name }) => name).join(' and ')}>
        <thead>
          <tr>
            <td />
            {entries.map(({ id, name }) => (
              <th key={id} scope="col">
                <HarnessDot id={id} /> {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.some(({ borrowed }) => borrowed) && row('Borrowed claims', ({ borrowed }) => borrowed)}
          {ASPECTS.map(([aspect, title]) => row(title, (entry) => <ClaimList claims={entry[aspect]} />))}
          {row('Your compactions', ({ own }) => describeSeen(own))}
          {entries.some(({ own }) => own?.compactions) &&
            row('Rules that survived', ({ own }) => describeSurvival(own))}
        </tbody>
      </table>
    </div>
  );
}

function ClaimList({ claims }: { readonly claims: readonly Claim[] }): ReactNode {
  if (claims.length === 0) return <span className="muted">Not known</span>;
  return (
    <ul>
      {claims.map(({ text, basis }) => (
        <li key={text} data-basis={basis}>
          {text} <Badge title={BASES[basis]}>{basis}</Badge>
        </li>
      ))}
    </ul>
  );
}
