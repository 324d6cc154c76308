import './archive.css';
import { type ReactNode, useState } from 'react';
import { forgettingLoss, forgettingNotes } from '../../shared/archive.ts';
import { plural } from '../../shared/format.ts';
import { api, unwrap } from '../api/client.ts';
import { act, useLive } from '../api/queries.ts';
import { href, listParams, navigate } from '../app/address.ts';
import { useCommand } from '../commands/commands.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { toast } from '../ui/toast.tsx';

export function Forget({ session }: SessionProps): ReactNode {
  const [asking, setAsking] = useState(false);
  useCommand('forget', () => setAsking(true));
  return asking && <Confirmation id={session.id} onClose={() => setAsking(false)} />;
}

function Confirmation({ id, onClose }: { readonly id: string; readonly onClose: () => void }): ReactNode {
  const route = api.sessions[':id'].forget;
  const plan = useLive(['forget', id], () => unwrap(route.$get({ param: { id } })));
  const [busy, setBusy] = useState(false);
  const forget = async (): Promise<void> => {
    setBusy(true);
    const isDone = await act(unwrap(route.$post({ param: { id } })));
    onClose();
    if (!isDone) return;
    toast('Forgotten');
    navigate(href([], listParams()), { replace: true });
  };
  return (
    <Dialog title="Forget this session?" onClose={onClose}>
      <Loaded query={plan}>
        {(forgetting) => (
          <>
            <p>
              This removes {plural(forgetting.sessions.length, 'session')} from the archive, the list, search and all
              totals, and cannot be undone:
            </p>
            <ul className="archive-forgotten">
              {forgetting.sessions.map((each) => (
                <li key={each.id}>{each.title}</li>
              ))}
            </ul>
            {forgetting.remainingFiles.length === 0 && (
              <p className="banner" data-tone="red">
                Carryover has the only copy.
              </p>
            )}
            {forgetting.dependents.length > 0 && (
              <p className="banner archive-path" data-tone="amber">
                {forgettingLoss(forgetting)}
              </p>
            )}
            {forgettingNotes(forgetting).map((note) => (
              <p key={note} className="muted archive-path">
                {note}
              </p>
            ))}
          </>
        )}
      </Loaded>
      <div className="dialog-actions">
        <Button onClick={onClose}>Cancel</Button>
        <Button look="danger" disabled={busy || !plan.data} onClick={() => void forget()}>
          {busy ? 'Erasing…' : 'Forget'}
        </Button>
      </div>
    </Dialog>
  );
}
