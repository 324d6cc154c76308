import type { UseQueryResult } from '@tanstack/react-query';
import type { ArchiveSettings, ArchiveStatus } from '../../shared/archive.ts';
import { api, unwrap } from '../api/client.ts';
import { act, useLive } from '../api/queries.ts';

export function useArchive(): UseQueryResult<ArchiveStatus> {
  return useLive(['archive'], () => unwrap(api.archive.$get()));
}

export function saveArchiveSettings(settings: ArchiveSettings): Promise<boolean> {
  const lists = {
    excludedHarnesses: [...settings.excludedHarnesses],
    excludedProjects: [...settings.excludedProjects],
  };
  return act(unwrap(api.archive.settings.$put({ json: { ...settings, ...lists } })));
}
