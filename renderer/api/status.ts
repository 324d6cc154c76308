import type { WindowStatus } from '../../shared/status.ts';
import { pause } from '../ui/pause.ts';
import { createStore } from '../ui/store.ts';
import { api, OutdatedAddress, unwrap } from './client.ts';
import { refetchLive } from './queries.ts';

const PAUSE_MS = { usual: 30, betweenBatches: 300, offline: 2000 };

const status = createStore<WindowStatus | 'offline' | 'restarted' | undefined>(undefined);

export const useStatus = status.use;

/** Long-polls for changes for as long as the page lives, and fetches what they touch. */
export async function followStatus(): Promise<never> {
  let known: WindowStatus | undefined;
  for (;;) {
    try {
      const next = await unwrap(api.status.$get({ query: known ? { after: known.token } : {} }));
      const hasNews = next.version !== known?.version;
      // Data first, so that "up to date" never stands beside an outdated list.
      if (hasNews) await refetchLive();
      known = next;
      status.set(next);
      // A reading that has only begun can be that of one appended line, which must not wait.
      await pause(hasNews && next.phase !== 'idle' ? PAUSE_MS.betweenBatches : PAUSE_MS.usual);
    } catch (error) {
      known = undefined;
      status.set(error instanceof OutdatedAddress ? 'restarted' : 'offline');
      await pause(PAUSE_MS.offline);
    }
  }
}
