import type { UseQueryResult } from '@tanstack/react-query';
import type { ArchiveSettings, ArchiveStatus } from '../../shared/archive.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { revise } from '../settings/revise.ts';

export function useArchive(): UseQueryResult<ArchiveStatus> {
  return useLive(['archive'], () => unwrap(api.archive.$get()));
}

export function changeArchiveSettings(
  change: (current: ArchiveSettings) => Partial<ArchiveSettings>,
): Promise<boolean> {
  return revise<ArchiveSettings>(async () => (await unwrap(api.archive.$get())).settings, change, save);
}

function save(settings: ArchiveSettings): Promise<unknown> {
  const lists = {
    excludedHarnesses: [...settings.excludedHarnesses],
    excludedProjects: [...settings.excludedProjects],
  };
  return unwrap(api.archive.settings.$put({ json: { ...settings, ...lists } }));
}
