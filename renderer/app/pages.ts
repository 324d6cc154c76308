import { type ComponentType, lazy } from 'react';

interface Page {
  readonly path: string;
  readonly title: string;
  readonly linkedFrom: 'sidebar' | 'status bar';
  readonly View: ComponentType;
}

/** The views that take the place of the list and the session. */
export const PAGES: readonly Page[] = [
  {
    path: 'work',
    title: 'Open work',
    linkedFrom: 'sidebar',
    View: lazy(async () => ({ default: (await import('../work/WorkPage.tsx')).WorkPage })),
  },
  {
    path: 'plans',
    title: 'Plans',
    linkedFrom: 'sidebar',
    View: lazy(async () => ({ default: (await import('../plans/PlansPage.tsx')).PlansPage })),
  },
  {
    path: 'usage',
    title: 'Usage',
    linkedFrom: 'sidebar',
    View: lazy(async () => ({ default: (await import('../usage/UsagePage.tsx')).UsagePage })),
  },
  {
    path: 'compaction',
    title: 'Compaction',
    linkedFrom: 'sidebar',
    View: lazy(async () => ({ default: (await import('../matrix/MatrixPage.tsx')).MatrixPage })),
  },
  {
    path: 'sources',
    title: 'Sources',
    linkedFrom: 'status bar',
    View: lazy(async () => ({ default: (await import('../sources/SourcesPage.tsx')).SourcesPage })),
  },
  {
    path: 'settings',
    title: 'Settings',
    linkedFrom: 'status bar',
    View: lazy(async () => ({ default: (await import('../settings/SettingsPage.tsx')).SettingsPage })),
  },
];
