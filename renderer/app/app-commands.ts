import type { Theme } from '../../shared/overview.ts';
import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { useStatus } from '../api/status.ts';
import { useCommand } from '../commands/commands.ts';
import { toastFailure } from '../ui/toast.tsx';
import { href, navigate } from './address.ts';

export function setTheme(theme: Theme): Promise<boolean> {
  return act(unwrap(api.theme.$put({ json: { theme } })));
}

export async function showDemo(shown: boolean): Promise<void> {
  navigate(href([]));
  // Nothing that the page holds applies to the other history, and what it drew first would take clicks only to lose them.
  await unwrap(api.demo.$put({ json: { shown } })).then(() => location.reload(), toastFailure);
}

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme === 'system' ? matchMedia('(prefers-color-scheme: dark)').matches : theme === 'dark';
}

/** The commands that work in every view. */
export function useAppCommands(): void {
  const status = useStatus();
  useCommand('allSessions', () => navigate(href([])));
  useCommand('starredSessions', () => navigate(href([], { starred: 'true' })));
  useCommand('usage', () => navigate(href(['usage'])));
  useCommand('sources', () => navigate(href(['sources'])));
  useCommand('settings', () => navigate(href(['settings'])));
  useCommand('back', () => history.back());
  useCommand('forward', () => history.forward());
  useCommand('refresh', () => act(unwrap(api.refresh.$post())));
  useCommand('toggleTheme', () => setTheme(isDark() ? 'light' : 'dark'));
  useCommand('toggleDemo', typeof status === 'object' ? () => showDemo(!status.isDemo) : undefined);
}
