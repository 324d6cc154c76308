import './archive.css';
import type { ReactNode } from 'react';
import { describeShortCopy } from '../../shared/archive.ts';
import { plural } from '../../shared/format.ts';
import { api, unwrap } from '../api/client.ts';
import { act, useLive } from '../api/queries.ts';
import { sessionHref } from '../app/address.ts';
import { runCommand, useCommand } from '../commands/commands.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Button } from '../ui/Button.tsx';
import { useHarness } from '../ui/Harness.tsx';
import { toast, toastFailure } from '../ui/toast.tsx';

export function RecoveredBanner({ session }: SessionProps): ReactNode {
  const { name } = useHarness(session.harness);
  const route = api.sessions[':id'].restore;
  const param = { id: session.id };
  const obstacle = useLive(['restore', session.id], () => unwrap(route.$get({ param }))).data?.obstacle;
  const isVersion = session.relation === 'version';
  const canRestore = obstacle === null && !isVersion;
  const restore = async (): Promise<void> => {
    const { written, skipped, warning } = await unwrap(route.$post({ param }));
    const left = skipped.length > 0 ? ` ${plural(skipped.length, 'side file')} existed and stayed unchanged.` : '';
    const done = `Restored ${plural(written.length, 'file')}.`;
    if (warning) toastFailure(`${done} ${warning}`);
    else toast(`${done} ${name} has it again.${left}`);
  };
  useCommand('restore', canRestore ? () => act(restore()) : undefined);
  return (
    <div className="banner archive-banner" data-tone="amber">
      <p>
        {isVersion
          ? `This is the session as it stood before ${name} rewrote it. What the later version still has is marked as inherited.`
          : `${name} no longer has this session. This is Carryover's copy. ${obstacle ?? ''}`}
        {session.copyEndsEarly && <strong> {describeShortCopy(session.copyEndsEarly)}</strong>}
      </p>
      {canRestore && (
        <Button small onClick={() => runCommand('restore')}>
          Restore
        </Button>
      )}
      {obstacle && (
        <a className="button" data-small href={sessionHref(session.id, 'baton')}>
          Open the baton
        </a>
      )}
      {obstacle && (
        <Button small onClick={() => runCommand('export')}>
          Export…
        </Button>
      )}
    </div>
  );
}
