import './work.css';
import { ListChecks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { NO_HOOKS } from '../../shared/checkpoint-wording.ts';
import { STATUS_LABELS, WORK_STATUSES, type Work, type WorkStatus } from '../../shared/checkpoints.ts';
import { formatCount } from '../../shared/format.ts';
import { baseName } from '../../shared/text.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { changeParams, href, useAddress } from '../app/address.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { Segments } from '../ui/Segments.tsx';
import { useHooks } from './HookRows.tsx';
import { WorkRow } from './WorkRow.tsx';

const PAGE_SIZE = 25;
const WHEN_EMPTY = {
  open: ['No open work', 'Every session stands here, with its goal and next step, until it is done or picked up.'],
  picked_up: ['Nothing has been picked up', 'Work comes here when another session takes its handoff or its baton.'],
  done: ['Nothing is marked done', 'Work that you mark done stays here until its session gets a new prompt.'],
} satisfies Record<WorkStatus, [title: string, help: string]>;

export function WorkPage(): ReactNode {
  const { params } = useAddress();
  const status = WORK_STATUSES.find((known) => known === params.status) ?? 'open';
  const [limit, setLimit] = useState(PAGE_SIZE);
  const fetchWork = () => unwrap(api.work.$get({ query: { status, limit: String(limit) } }));
  const query = useLive(['work', status, limit], fetchWork, { keepPrevious: true });
  const labelOf = (one: WorkStatus): string =>
    `${STATUS_LABELS[one]} ${query.data ? formatCount(query.data.counts[one]) : ''}`;
  const [emptyTitle, emptyHelp] = WHEN_EMPTY[status];
  return (
    <div className="scroller">
      <div className="page-column stack work-projects">
        <div className="row work-head">
          <h1 className="page-title">Open work</h1>
          <Segments
            label="Status"
            value={status}
            choices={WORK_STATUSES.map((one) => [one, labelOf(one)])}
            onChange={(chosen) => changeParams({ status: chosen })}
          />
        </div>
        <HooksHint />
        <Loaded query={query}>
          {({ work, counts }) => (
            <>
              {work.length === 0 && (
                <Empty icon={ListChecks} title={emptyTitle}>
                  {emptyHelp}
                </Empty>
              )}
              <Projects work={work} />
              {counts[status] > limit && (
                <Button className="work-more" onClick={() => setLimit(limit + PAGE_SIZE)}>
                  Show older ({formatCount(counts[status] - limit)})
                </Button>
              )}
            </>
          )}
        </Loaded>
      </div>
    </div>
  );
}

/** In the order of their latest work. */
function Projects({ work }: { readonly work: readonly Work[] }): ReactNode {
  return [...new Set(work.map(({ session }) => session.project))].map((project) => (
    <Card
      key={project}
      title={project ? baseName(project) : 'No project'}
      aside={<span className="muted truncate work-path">{project}</span>}
      flush
    >
      {work
        .filter(({ session }) => session.project === project)
        .map((one) => (
          <WorkRow key={one.session.id} work={one} />
        ))}
    </Card>
  ));
}

function HooksHint(): ReactNode {
  if (useHooks().data?.some(({ state }) => state === 'installed') !== false) return null;
  return (
    <p className="muted">
      {NO_HOOKS}{' '}
      <a className="work-link" href={href(['settings'], { section: 'handoff' })}>
        Set them up in Settings
      </a>
    </p>
  );
}
