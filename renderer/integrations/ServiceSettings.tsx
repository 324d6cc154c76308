import { type ReactNode, useEffect, useState } from 'react';
import { isOutdated, type ServiceStatus } from '../../shared/service.ts';
import { useArchive } from '../archive/use-archive.ts';
import { Setting } from '../settings/Setting.tsx';
import { Badge, type Tone } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { changeService, refetchService, type ServiceChange, useService } from './use-service.ts';

interface Look {
  readonly badge?: readonly [word: string, tone: Tone];
  readonly actions: readonly (readonly [ServiceChange, label: string])[];
}

const REMOVE = ['uninstall', 'Remove'] as const;
const LOOKS: Readonly<Record<ServiceStatus['state'], Look>> = {
  running: { badge: ['Running', 'green'], actions: [['restart', 'Restart'], ['stop', 'Stop'], REMOVE] },
  stopped: { badge: ['Stopped', 'amber'], actions: [['restart', 'Start'], REMOVE] },
  unknown: { badge: ['Unknown', 'amber'], actions: [['restart', 'Start'], REMOVE] },
  'not-installed': { actions: [['install', 'Install the service']] },
  unavailable: { actions: [] },
};

export function ServiceSettings(): ReactNode {
  const query = useService();
  // The command line and the system can change it too, so each visit looks again.
  useEffect(() => void refetchService(), []);
  const [word, tone] = (query.data && LOOKS[query.data.state].badge) ?? [];
  return (
    <Card title="Background" flush aside={word && <Badge tone={tone}>{word}</Badge>}>
      <Loaded query={query}>{(status) => <Controls status={status} />}</Loaded>
    </Card>
  );
}

function helpFor({ state, manager, process }: ServiceStatus): ReactNode {
  if (state === 'unavailable')
    return (
      <>
        This system has no {manager}. Run <code>carryover watch</code> under a supervisor of your own.
      </>
    );
  if (state === 'not-installed')
    return `A session can only be copied while Carryover runs. The service starts at each login, through ${manager}.`;
  if (!process) return `It starts at your next login, through ${manager}.`;
  return `Process ${process.pid} under ${manager}, build ${process.build ?? 'unknown'}.`;
}

function Controls({ status }: { readonly status: ServiceStatus }): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const archive = useArchive().data;
  const isArchiveOff = archive && (archive.offByEnvironment || archive.settings.enabled === false);
  const button = ([action, label]: Look['actions'][number]): ReactNode => (
    <Button
      key={action}
      disabled={isBusy}
      onClick={() => {
        setBusy(true);
        void changeService(action).then(() => setBusy(false));
      }}
    >
      {label}
    </Button>
  );
  return (
    <>
      <Setting title="Keep working while the window is closed" help={helpFor(status)}>
        <div className="row">{LOOKS[status.state].actions.map(button)}</div>
      </Setting>
      {isArchiveOff && status.state !== 'unavailable' && (
        <Setting title="The archive is off" help="The service only indexes, and copies no session." />
      )}
      {isOutdated(status) && (
        <Setting title="It is set to another build or other folders" help={`This window is build ${status.build}.`}>
          {button(['install', 'Use this one'])}
        </Setting>
      )}
      {status.failure && <Setting title="Its latest failure" help={status.failure} />}
    </>
  );
}
