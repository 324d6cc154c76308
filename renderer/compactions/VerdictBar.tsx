import './verdict-bar.css';
import type { ReactNode } from 'react';
import type { RuleTally } from '../../shared/audit-views.ts';

const PARTS = ['kept', 'unknown', 'lost'] as const;

/** `scale` rules fill the width. The figures must stand beside it, since it is only a picture of them. */
export function VerdictBar({ scale, ...tally }: RuleTally & { readonly scale: number }): ReactNode {
  const parts = PARTS.filter((part) => tally[part] > 0);
  return (
    <span className="verdict-bar" aria-hidden>
      {parts.map((part) => (
        <span
          key={part}
          data-part={part}
          title={`${tally[part]} ${part}`}
          style={{ width: `${(100 * tally[part]) / scale}%` }}
        />
      ))}
    </span>
  );
}
