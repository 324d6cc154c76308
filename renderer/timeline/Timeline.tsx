import './timeline.css';
import './event-views.css';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { plural } from '../../shared/format.ts';
import { Button } from '../ui/Button.tsx';
import { useAnchoredRows } from '../ui/useAnchoredRows.ts';
import { BranchHeading } from './Branch.tsx';
import type { Filter } from './filters.ts';
import { useNavigation } from './navigation.ts';
import { NOTHING_OPEN, type OpenRows, useOpenRows } from './open-rows.ts';
import type { Outlined } from './queries.ts';
import { foldedRows, type Row, rowIdOf, rowListOf } from './rows.ts';
import { Strip } from './Strip.tsx';
import { EventRow, FoldRow } from './TimelineRow.tsx';
import { Toolbar } from './Toolbar.tsx';

/** So that a look at another tab or at a subagent ends where it began. */
const lastVisits = new Map<string, { readonly place: number | undefined; readonly open: OpenRows }>();

function lastSeqOf(row: Row | undefined): number {
  return (row?.fold && !row.fold.isOpen ? row.fold.events.at(-1) : row?.event)?.seq ?? 0;
}

export function Timeline({ source }: { readonly source: Outlined }): ReactNode {
  const { session, outline } = source;
  const { events } = outline;
  const [filter, setFilter] = useState<Filter>();
  const [open, actions] = useOpenRows(lastVisits.get(session.id)?.open ?? NOTHING_OPEN);
  const rows = useMemo(
    (): Row[] =>
      filter ? events.filter(filter.matches).map((event) => ({ event })) : foldedRows(events, open.revealed),
    [events, filter, open.revealed],
  );
  const list = useMemo(() => rowListOf(rows), [rows]);
  const view = useAnchoredRows<HTMLElement>(list, outline.revision);
  const inView = [rows[view.inView[0]]?.event.seq ?? 0, lastSeqOf(rows[view.inView[1]])] as const;
  const lastPlace = lastVisits.get(session.id)?.place;
  const { current, missing, changeFilter } = useNavigation({
    events,
    inView,
    filter,
    setFilter,
    show: view.show,
    actions,
    lastPlace,
  });
  useEffect(() => void lastVisits.set(session.id, { place: view.inView[0] > 0 ? inView[0] : undefined, open }));

  function seek(seq: number, middle: boolean): void {
    view.show(rowIdOf(seq), middle ? (view.scrollerProps.ref.current?.clientHeight ?? 0) / 2 : 0);
  }

  function drawRow({ id, index, props }: (typeof view.drawn)[number]): ReactNode {
    const row = rows[index];
    if (!row) return null;
    const { event, fold } = row;
    return (
      <div
        key={id}
        {...props}
        className="timeline-row"
        data-seq={fold ? undefined : event.seq}
        data-branch={event.branch ?? undefined}
        aria-current={(!fold && event.seq === current) || undefined}
      >
        {event.branch && event.branch !== rows[index - 1]?.event.branch && (
          <BranchHeading session={session} branch={event.branch} />
        )}
        {fold ? (
          <FoldRow fold={fold} actions={actions} />
        ) : (
          <div className={row.isInFold ? 'timeline-in-fold' : undefined}>
            <EventRow
              source={source}
              outlined={event}
              isOpen={open.bodies.has(event.seq)}
              showsCopies={open.copies.has(event.seq)}
              actions={actions}
            />
          </div>
        )}
      </div>
    );
  }

  return (
    <div className="timeline">
      <Strip source={source} inView={inView} onSeek={seek} />
      <Toolbar source={source} filter={filter} onFilter={changeFilter} />
      {missing !== undefined && (
        <p className="banner timeline-banner" data-tone="amber" role="status">
          This session has no event {missing}. Its file may have been rewritten since the link was made.
        </p>
      )}
      <section
        {...view.scrollerProps}
        className="timeline-scroller"
        data-scrolled={view.inView[0] > 0 || undefined}
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
      >
        <div style={{ height: view.height }}>{view.drawn.map(drawRow)}</div>
      </section>
      <NewEvents count={events.length} isAtEnd={view.inView[1] >= rows.length - 1} onShow={view.showEnd} />
    </div>
  );
}

interface NewEventsProps {
  readonly count: number;
  readonly isAtEnd: boolean;
  readonly onShow: () => void;
}

function NewEvents({ count, isAtEnd, onShow }: NewEventsProps): ReactNode {
  const [seen, setSeen] = useState(count);
  if (isAtEnd && seen !== count) setSeen(count);
  if (isAtEnd || count <= seen) return null;
  return (
    <Button small look="primary" className="timeline-new" onClick={onShow}>
      <ArrowDown /> {plural(count - seen, 'new event')}
    </Button>
  );
}
