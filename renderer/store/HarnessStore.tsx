import type { ReactNode } from 'react';
import type { HarnessHealth } from '../../shared/sources.ts';
import { api, unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { useStatus } from '../api/status.ts';
import { Loaded } from '../ui/Placeholder.tsx';
import { Contents } from './Contents.tsx';

export function HarnessStore({ harness: { id, sessions } }: { readonly harness: HarnessHealth }): ReactNode {
  const status = useStatus();
  // It goes over the whole store, so it does not follow every line of a live session, nor a first indexing.
  const query = useFixed(
    ['harness-store', id, sessions],
    () => unwrap(api.stores[':harness'].$get({ param: { harness: id } })),
    {
      keepPrevious: true,
      enabled: typeof status === 'object' && status.phase !== 'reading',
    },
  );
  return (
    <Loaded query={query}>
      {(contents) => (
        <Contents
          contents={contents}
          scope={[
            'In the files that sessions are read from.',
            contents.isShared && 'What else a database or a shared file holds counts as bookkeeping.',
          ]}
        />
      )}
    </Loaded>
  );
}
