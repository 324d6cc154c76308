import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import type { ListedSession } from '../../shared/session-list.ts';
import { Badge } from '../ui/Badge.tsx';

export function LostRulesBadge({ session: { lostRules } }: { readonly session: ListedSession }): ReactNode {
  if (!lostRules) return null;
  return (
    <Badge tone="red" title={`Compaction dropped or altered ${plural(lostRules, 'rule')}`}>
      {plural(lostRules, 'rule')} lost
    </Badge>
  );
}
