import type { ComponentType } from 'react';
import type { Session } from '../../shared/sessions.ts';
import type { TimelineEvent } from '../../shared/timeline.ts';
import { AuditBadges, BreachesLink } from '../compactions/AuditBadges.tsx';
import { Find } from '../search/Find.tsx';
import { BranchBadge } from './Branch.tsx';

// Other features join the timeline here. Each component fetches its own data, and may draw nothing.

/** At the right of every event's first line, and of a compaction's card. */
export const EVENT_BADGES: Record<
  string,
  ComponentType<{ readonly session: Session; readonly event: TimelineEvent }>
> = {
  branch: BranchBadge,
  audit: AuditBadges,
};

/** Beside the filter chips. To show an event, a tool navigates to its `eventHref`. */
export const TIMELINE_TOOLS: Record<string, ComponentType<{ readonly session: Session }>> = {
  breaches: BreachesLink,
  find: Find,
};
