import './archive.css';
import { type ReactNode, useState } from 'react';
import type { ArchiveStatus } from '../../shared/archive.ts';
import { ServiceOffer } from '../integrations/ServiceOffer.tsx';
import { changeService } from '../integrations/use-service.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ExpiryLine, useExpiries } from './Expiries.tsx';
import { changeArchiveSettings, useArchive } from './use-archive.ts';

/** Asks once there is something to keep, and at every start until it has an answer. */
export function FirstRun(): ReactNode {
  const status = useArchive().data;
  const [putOff, setPutOff] = useState(false);
  if (!status || status.settings.enabled !== null || status.offByEnvironment || putOff) return null;
  return <Question status={status} onPutOff={() => setPutOff(true)} />;
}

function Question({ status, onPutOff }: { readonly status: ArchiveStatus; readonly onPutOff: () => void }): ReactNode {
  const expiries = useExpiries();
  const [withService, setWithService] = useState(false);
  const answer = async (enabled: boolean): Promise<void> => {
    const isSaved = await changeArchiveSettings(() => ({ enabled }));
    if (isSaved && enabled && withService) await changeService('install');
  };
  return (
    <Dialog title="Keep copies of your sessions?" onClose={onPutOff}>
      <p>
        Agents delete old sessions without notice, and rewinds and crashes cut others short. With a copy, a session
        stays here to read, search and put back.
      </p>
      <p className="muted">
        Transcripts can hold passwords and keys. The copies never leave this computer, only you can read them, and they
        take at most {status.settings.maxGigabytes} GB in <code className="archive-path">{status.path}</code>
      </p>
      {expiries.length > 0 && (
        <div className="card">
          {expiries.map((expiry) => (
            <ExpiryLine key={expiry.harness} expiry={expiry} />
          ))}
        </div>
      )}
      <ServiceOffer isChosen={withService} onChange={setWithService} />
      <div className="dialog-actions">
        <Button look="quiet" onClick={onPutOff}>
          Ask me later
        </Button>
        <Button onClick={() => void answer(false)}>No copies</Button>
        <Button look="primary" autoFocus onClick={() => void answer(true)}>
          Keep copies
        </Button>
      </div>
    </Dialog>
  );
}
