import type { ComponentType } from 'react';
import type { SessionDetail } from '../../shared/session-list.ts';
import { LostRulesBadge } from '../compactions/LostRulesBadge.tsx';
import { prefetchOpening } from '../timeline/queries.ts';
import { ViewLoader } from '../ui/LateView.tsx';

export interface SessionProps {
  readonly session: SessionDetail;
}

export interface SessionTab {
  /** Its step in the address. */
  readonly id: string;
  readonly title: string;
  /** Fills a flex column and does its own scrolling. */
  readonly loader: ViewLoader<SessionProps>;
  /** Asks for what the view will need, while the session itself is still being fetched. */
  readonly prefetch?: (id: string) => Promise<void>;
  /** Stands beside the title. */
  readonly Badge?: ComponentType<SessionProps>;
}

/** In the order Timeline, Events, Files, Usage, Compactions, Baton. */
export const TABS: readonly SessionTab[] = [
  {
    id: 'timeline',
    title: 'Timeline',
    loader: new ViewLoader(async () => (await import('../timeline/TimelineTab.tsx')).TimelineTab),
    prefetch: prefetchOpening,
  },
  {
    id: 'events',
    title: 'Events',
    loader: new ViewLoader(async () => (await import('../events/EventsTab.tsx')).EventsTab),
  },
  {
    id: 'files',
    title: 'Files',
    loader: new ViewLoader(async () => (await import('../files/FilesTab.tsx')).FilesTab),
  },
  {
    id: 'usage',
    title: 'Usage',
    loader: new ViewLoader(async () => (await import('../usage/UsageTab.tsx')).UsageTab),
  },
  {
    id: 'compactions',
    title: 'Compactions',
    loader: new ViewLoader(async () => (await import('../compactions/CompactionsTab.tsx')).CompactionsTab),
    Badge: LostRulesBadge,
  },
  {
    id: 'baton',
    title: 'Baton',
    loader: new ViewLoader(async () => (await import('../baton/BatonTab.tsx')).BatonTab),
  },
];
