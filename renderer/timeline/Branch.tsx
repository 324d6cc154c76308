import { GitFork, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Session } from '../../shared/sessions.ts';
import type { TimelineEvent } from '../../shared/timeline.ts';
import { sessionHref } from '../app/address.ts';
import { Badge } from '../ui/Badge.tsx';
import type { Branch } from './outline.ts';

/** Stands above the first row of a stretch that is not the session's own main line. */
export function BranchHeading({ session, branch }: { readonly session: Session; readonly branch: Branch }): ReactNode {
  if (branch === 'abandoned') {
    return (
      <p className="row timeline-branch">
        <Undo2 /> Abandoned branch: a rewind left this behind
      </p>
    );
  }
  return (
    <p className="row timeline-branch">
      <GitFork /> Inherited history
      {session.parentId && (
        <a className="link" href={sessionHref(session.parentId)}>
          Open the parent
        </a>
      )}
    </p>
  );
}

/** Repeats the heading on prompts, for a reader who arrives in the middle of a long branch. */
export function BranchBadge({ event }: { readonly event: TimelineEvent }): ReactNode {
  if (event.kind !== 'prompt') return null;
  if (event.abandoned) return <Badge tone="amber">abandoned</Badge>;
  return event.inherited && <Badge>inherited</Badge>;
}
