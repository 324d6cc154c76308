import type { ReactNode } from 'react';
import type { Work } from '../../shared/checkpoints.ts';
import { plural } from '../../shared/format.ts';
import { Said } from '../content/Said.tsx';
import { inOrder } from '../ui/in-order.ts';

export function CheckpointView({ work: { session, checkpoint, handoff } }: { readonly work: Work }): ReactNode {
  const { goal, nextSteps, todos, decisions, files, calls } = checkpoint;
  const lists = [
    [todos, 'todo'],
    [decisions, 'decision'],
    [files, 'edited file'],
  ] as const;
  const counts = lists.flatMap(([items, noun]) => (items.length > 0 ? plural(items.length, noun) : []));
  return (
    <>
      <dl className="work-fields">
        <Field name="Goal" items={goal && goal !== session.title ? [goal] : []} />
        <Field name="Next" items={nextSteps} />
        <Field name="Note" items={handoff?.note ? [handoff.note] : []} />
      </dl>
      {counts.length + calls.length > 0 && (
        <details className="work-details">
          <summary className="muted">{[...counts, ...(calls.length > 0 ? ['latest calls'] : [])].join(' · ')}</summary>
          <dl className="work-fields">
            <Field name="Todos" items={todos} />
            <Field name="Decided" items={decisions} />
            <Field name="Edited" items={files.map((path) => <code key={path}>{path}</code>)} />
            <Field name="Calls" items={calls.map(callLine)} />
          </dl>
        </details>
      )}
    </>
  );
}

function callLine({ name, subject, outcome }: Work['checkpoint']['calls'][number]): ReactNode {
  return (
    <>
      {name} <code>{subject}</code> {outcome === 'failed' && <span className="work-failed">failed</span>}
    </>
  );
}

function Field({ name, items }: { readonly name: string; readonly items: readonly ReactNode[] }): ReactNode {
  if (items.length === 0) return null;
  const draw = (item: ReactNode): ReactNode => <dd>{typeof item === 'string' ? <Said text={item} /> : item}</dd>;
  return (
    <div>
      <dt className="muted">{name}</dt>
      {inOrder(items.map(draw))}
    </div>
  );
}
