import { type ComponentType, lazy } from 'react';
import type { SessionDetail } from '../../shared/session-list.ts';
import { LostRulesBadge } from '../compactions/LostRulesBadge.tsx';

export interface SessionProps {
  readonly session: SessionDetail;
}

export interface SessionTab {
  /** Its step in the address. */
  readonly id: string;
  readonly title: string;
  /** Fills a flex column and does its own scrolling. Load it with `lazy`. */
  readonly View: ComponentType<SessionProps>;
  /** Stands beside the title. */
  readonly Badge?: ComponentType<SessionProps>;
}

/** In the order Timeline, Events, Files, Usage, Compactions, Baton. */
export const TABS: readonly SessionTab[] = [
  {
    id: 'timeline',
    title: 'Timeline',
    View: lazy(async () => ({ default: (await import('../timeline/TimelineTab.tsx')).TimelineTab })),
  },
  {
    id: 'events',
    title: 'Events',
    View: lazy(async () => ({ default: (await import('../events/EventsTab.tsx')).EventsTab })),
  },
  {
    id: 'files',
    title: 'Files',
    View: lazy(async () => ({ default: (await import('../files/FilesTab.tsx')).FilesTab })),
  },
  {
    id: 'usage',
    title: 'Usage',
    View: lazy(async () => ({ default: (await import('../usage/UsageTab.tsx')).UsageTab })),
  },
  {
    id: 'compactions',
    title: 'Compactions',
    View: lazy(async () => ({ default: (await import('../compactions/CompactionsTab.tsx')).CompactionsTab })),
    Badge: LostRulesBadge,
  },
  {
    id: 'baton',
    title: 'Baton',
    View: lazy(async () => ({ default: (await import('../baton/BatonTab.tsx')).BatonTab })),
  },
];
