import { ViewLoader } from '../ui/LateView.tsx';

interface Page {
  readonly path: string;
  readonly title: string;
  readonly linkedFrom: 'sidebar' | 'status bar';
  readonly loader: ViewLoader<object>;
}

/** The views that take the place of the list and the session. */
export const PAGES: readonly Page[] = [
  {
    path: 'work',
    title: 'Open work',
    linkedFrom: 'sidebar',
    loader: new ViewLoader(async () => (await import('../work/WorkPage.tsx')).WorkPage),
  },
  {
    path: 'plans',
    title: 'Plans',
    linkedFrom: 'sidebar',
    loader: new ViewLoader(async () => (await import('../plans/PlansPage.tsx')).PlansPage),
  },
  {
    path: 'usage',
    title: 'Usage',
    linkedFrom: 'sidebar',
    loader: new ViewLoader(async () => (await import('../usage/UsagePage.tsx')).UsagePage),
  },
  {
    path: 'compaction',
    title: 'Compaction',
    linkedFrom: 'sidebar',
    loader: new ViewLoader(async () => (await import('../matrix/MatrixPage.tsx')).MatrixPage),
  },
  {
    path: 'sources',
    title: 'Sources',
    linkedFrom: 'status bar',
    loader: new ViewLoader(async () => (await import('../sources/SourcesPage.tsx')).SourcesPage),
  },
  {
    path: 'settings',
    title: 'Settings',
    linkedFrom: 'status bar',
    loader: new ViewLoader(async () => (await import('../settings/SettingsPage.tsx')).SettingsPage),
  },
];
