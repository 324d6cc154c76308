import { ArchiveRestore } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeShortCopy } from '../../shared/archive.ts';
import type { Session } from '../../shared/sessions.ts';
import { Badge } from '../ui/Badge.tsx';

interface Props {
  readonly session: Pick<Session, 'sourceGone' | 'copyEndsEarly'>;
  /** An icon stands for the word "recovered". */
  readonly isCrowded?: boolean;
}

export function RecoveredBadge({ session: { sourceGone, copyEndsEarly }, isCrowded }: Props): ReactNode {
  if (!sourceGone) return null;
  const icon = <ArchiveRestore role="img" aria-label="Recovered" aria-hidden={false} />;
  if (!copyEndsEarly) return <Badge tone="amber">{isCrowded ? icon : 'recovered'}</Badge>;
  return (
    <Badge tone="amber" title={describeShortCopy(copyEndsEarly)}>
      {icon}
      ends early
    </Badge>
  );
}
