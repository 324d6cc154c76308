import type { ReactNode } from 'react';
import { formatCount, plural } from '../../shared/format.ts';
import type { ListedSession } from '../../shared/session-list.ts';
import { Badge } from '../ui/Badge.tsx';

interface Props {
  readonly session: ListedSession;
  /** For a row of the list, which has little room. */
  readonly isShort?: boolean;
}

export function LostRulesBadge({ session: { lostRules }, isShort }: Props): ReactNode {
  if (!lostRules) return null;
  return (
    <Badge tone="red" title={`Compaction dropped or altered ${plural(lostRules, 'rule')}`}>
      {isShort ? `${formatCount(lostRules)} dropped` : `${plural(lostRules, 'rule')} lost`}
    </Badge>
  );
}
