import { type ReactNode, useState } from 'react';
import { api, unwrap } from '../api/client.ts';
import { useOverview } from '../api/overview.ts';
import { act } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';

export function NewPlan(): ReactNode {
  const projects = useOverview().data?.projects ?? [];
  const [chosen, choose] = useState<string>();
  const [text, setText] = useState('');
  const [passedOver, setPassedOver] = useState<readonly string[]>([]);
  const project = chosen ?? projects[0]?.path;
  if (project === undefined) return null;
  const split = async (): Promise<void> => {
    const call = unwrap(api['task-plans'].$post({ json: { project, text } }));
    if (!(await act(call))) return;
    setPassedOver((await call).passedOver);
    setText('');
  };
  return (
    <Card title="Split a request">
      <div className="plan-form">
        <textarea
          className="field"
          rows={3}
          aria-label="Request"
          placeholder="Paste or dictate a long request. Each thing that it asks for becomes a task."
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <div className="row">
          <label className="row">
            <span className="muted">Project</span>
            <select className="field" value={project} onChange={({ target }) => choose(target.value)}>
              {projects.map(({ path, name }) => (
                <option key={path} value={path}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <Button look="primary" className="push-right" disabled={text.trim() === ''} onClick={() => void split()}>
            Split into tasks
          </Button>
        </div>
        {passedOver.length > 0 && (
          <p className="muted" role="status">
            Not taken as tasks: {passedOver.map((sentence) => `“${sentence}”`).join(' ')}
          </p>
        )}
      </div>
    </Card>
  );
}
