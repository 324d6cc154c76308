import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '../../shared/format.ts';
import { byPhase, PHASES, type PlanTask, progressOf, type TitledPlan } from '../../shared/requirements.ts';
import { baseName } from '../../shared/text.ts';
import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { sessionHref } from '../app/address.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Dialog } from '../ui/Dialog.tsx';

function remove(tasks: readonly PlanTask[]): Promise<boolean> {
  return act(unwrap(api['task-plans'].remove.$post({ json: { ids: tasks.map(({ id }) => id) } })));
}

export function PlanCard({ plan }: { readonly plan: TitledPlan }): ReactNode {
  const { sessionId, sessionTitle, project, tasks } = plan;
  const [isAsking, setAsking] = useState(false);
  const open = tasks.filter(({ done }) => !done).length;
  const title = [project && baseName(project), sessionId && (sessionTitle ?? 'a session that is no longer listed')];
  const aside = (
    <>
      <Badge tone={open === 0 ? 'green' : undefined}>{progressOf(plan)}</Badge>
      {sessionId && sessionTitle && (
        <a className="link plan-session" href={sessionHref(sessionId)}>
          Open the session
        </a>
      )}
      <Button small look="quiet" onClick={() => (open > 0 ? setAsking(true) : void remove(tasks))}>
        Remove
      </Button>
    </>
  );
  return (
    <Card title={title.filter(Boolean).join(' · ')} aside={aside} flush>
      {byPhase(tasks).map(({ phase, items }) => (
        <div key={phase} className="plan-phase">
          <h3 className="muted">{PHASES[phase]}</h3>
          <ul>
            {items.map((task) => (
              <Task key={task.id} task={task} />
            ))}
          </ul>
        </div>
      ))}
      {isAsking && (
        <Dialog title="Remove this plan?" onClose={() => setAsking(false)}>
          <p>It still has {plural(open, 'open task')}.</p>
          <div className="dialog-actions">
            <Button onClick={() => setAsking(false)}>Cancel</Button>
            <Button look="danger" onClick={() => void remove(tasks)}>
              Remove the plan
            </Button>
          </div>
        </Dialog>
      )}
    </Card>
  );
}

function Task({ task }: { readonly task: PlanTask }): ReactNode {
  // The box follows the click at once, and not only when the answer has come.
  const [pending, setPending] = useState<boolean>();
  const tick = async (done: boolean): Promise<void> => {
    setPending(done);
    await act(unwrap(api['task-plans'].tick.$post({ json: { id: task.id, done } })));
    setPending(undefined);
  };
  return (
    <li className="plan-task">
      <label>
        <input type="checkbox" checked={pending ?? task.done} onChange={({ target }) => void tick(target.checked)} />
        <span>{task.text}</span>
      </label>
      <span className="muted figures">#{task.id}</span>
      <Button small look="quiet" aria-label={`Remove: ${task.text}`} onClick={() => void remove([task])}>
        <X />
      </Button>
    </li>
  );
}
