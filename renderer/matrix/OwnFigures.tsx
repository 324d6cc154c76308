import type { ReactNode } from 'react';
import { describeSeen, describeSurvival, type MatrixEntry } from '../../shared/matrix.ts';
import { href } from '../app/address.ts';
import { VerdictBar } from '../compactions/VerdictBar.tsx';
import { Card } from '../ui/Card.tsx';
import { HarnessDot } from '../ui/Harness.tsx';

export function OwnFigures({ harnesses }: { readonly harnesses: readonly MatrixEntry[] }): ReactNode {
  const compacted = harnesses.filter(({ own }) => own?.compactions);
  if (compacted.length === 0) return <Card title="In your sessions">No compaction has been seen yet.</Card>;
  return (
    <Card title="In your sessions" aside={<span className="muted">Rules are matched by heuristics</span>} flush>
      <table className="table matrix-own">
        <thead>
          <tr>
            <th>Harness</th>
            <th>Compactions</th>
            <th colSpan={3}>Rules that survived</th>
          </tr>
        </thead>
        <tbody>
          {compacted.map(({ id, name, own }) => (
            <tr key={id}>
              <td>
                <HarnessDot id={id} /> {name}
              </td>
              <td>{describeSeen(own)}</td>
              <td>{describeSurvival(own)}</td>
              <td className="matrix-bar">
                {own?.rules && (
                  <VerdictBar {...own.rules} scale={own.rules.kept + own.rules.lost + own.rules.unknown} />
                )}
              </td>
              <td className="figures">
                {Boolean(own?.rules?.lost) && (
                  <a className="link" href={href([], { harness: id, lostRules: 'true' })}>
                    See what was lost
                  </a>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
