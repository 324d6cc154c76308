import './chips.css';
import type { ReactNode } from 'react';
import { formatCount } from '../../shared/format.ts';

interface Props {
  readonly label: string;
  readonly count?: number;
  readonly isPressed: boolean;
  readonly onPress: () => void;
}

export function Chip({ label, count, isPressed, onPress }: Props): ReactNode {
  return (
    <button type="button" className="filter-chip" aria-pressed={isPressed} onClick={onPress}>
      {count === undefined ? label : `${label} ${formatCount(count)}`}
    </button>
  );
}
