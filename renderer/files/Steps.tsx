import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import { diffLines } from '../../shared/diff-lines.ts';
import type { FileEdit } from '../../shared/events.ts';
import type { FileStep } from '../../shared/files.ts';
import { localClock } from '../../shared/format.ts';
import { unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { eventHref, sessionHref } from '../app/address.ts';
import { Diff } from '../content/Diff.tsx';
import type { SessionProps } from '../session/tabs.ts';
import { InlineFailure } from '../timeline/InlineFailure.tsx';
import { eventApi } from '../timeline/queries.ts';
import { Badge } from '../ui/Badge.tsx';
import { inOrder } from '../ui/in-order.ts';
import { type FileProps, stepTitle } from './step-facts.ts';

type StepProps = SessionProps & { readonly step: FileStep };

const DIFF_LINES = 40;

export function Steps({ session, path, steps }: FileProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (steps[index]?.edits.length ? 160 : 38),
    overscan: 5,
  });
  return (
    <div ref={scroller} className="files-body">
      <div className="files-rows" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const step = steps[index];
          if (!step) return null;
          return (
            <div
              key={step.seq}
              ref={rows.measureElement}
              data-index={index}
              className="files-step"
              style={{ top: start }}
            >
              <div className="row">
                <StepLabel session={session} step={step} />
                <a
                  className="link push-right files-tally"
                  href={sessionHref(session.id, 'files', { path, step: String(step.seq) })}
                >
                  File at this step
                </a>
              </div>
              {step.act !== 'read' && step.outcome !== 'failed' && <StepDiffs session={session} step={step} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function StepLabel({ session, step }: StepProps): ReactNode {
  return (
    <>
      <a className="files-event truncate" href={eventHref(session.id, step.seq)} title="Show it in the timeline">
        <strong>{stepTitle(step, session.cwd)}</strong>{' '}
        <span className="muted figures">
          {step.at !== null && `${localClock(step.at)} · `}event {step.seq}
        </span>
      </a>
      {step.outcome === 'failed' && (
        <Badge tone="red">{step.act === 'read' ? 'failed' : 'failed, changed nothing'}</Badge>
      )}
      {step.outcome === 'none' && <Badge tone="amber">no result</Badge>}
      {step.abandoned && <Badge>rewound</Badge>}
    </>
  );
}

function StepDiffs({ session: { id, revision }, step }: StepProps): ReactNode {
  const query = useFixed(
    ['file-edits', id, revision, step.seq],
    () => unwrap(eventApi.edits.$get({ param: { id, seq: String(step.seq) } })),
    { keepPrevious: true },
  );
  const { data } = query;
  if (!data) return query.error ? <InlineFailure query={query} /> : <div className="files-pending" />;
  const edits = step.edits.flatMap((index): FileEdit | [] => data[index] ?? []);
  if (edits.some((edit) => diffLines(edit).length > 0)) {
    return inOrder(edits.map((edit): ReactNode => <Diff key={edit.path} edit={edit} limit={DIFF_LINES} />));
  }
  return step.act === 'modify' && <p className="muted">The transcript shows no changed line.</p>;
}
