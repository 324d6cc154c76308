import { useVirtualizer } from '@tanstack/react-virtual';
import { ArchiveRestore, SearchX, Star } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { href, navigate, type Params, sessionHref } from '../app/address.ts';
import { useCommand } from '../commands/commands.ts';
import { useSession } from '../session/use-session.ts';
import { Button } from '../ui/Button.tsx';
import { useNow } from '../ui/clock.ts';
import { Empty, Failure, Loading } from '../ui/Placeholder.tsx';
import { pickByClick } from './picks.ts';
import { SessionRow } from './SessionRow.tsx';
import { useSessionRows } from './use-session-rows.ts';

const HEIGHT = { heading: 32, session: 52 };

interface Props {
  readonly params: Params;
  readonly selected: string | undefined;
  readonly tab: string | undefined;
}

export function SessionList({ params, selected, tab }: Props): ReactNode {
  const now = useNow();
  const [expanded, toggle] = useExpanded(selected);
  const { rows, isOutdated, error, retry, show } = useSessionRows(params, expanded, now);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows?.length ?? 0,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows?.[index] && 'heading' in rows[index] ? HEIGHT.heading : HEIGHT.session),
    getItemKey: useCallback((index: number) => rows?.[index]?.key ?? index, [rows]),
    overscan: 8,
  });
  const items = virtualizer.getVirtualItems();
  const ids = useMemo(() => rows?.flatMap((row) => ('id' in row ? [row.id] : [])) ?? [], [rows]);
  const selectedRow = rows?.findIndex((row) => 'id' in row && row.id === selected) ?? -1;

  const step = (by: number): void => {
    const id = ids[Math.max(0, ids.indexOf(selected ?? '') + by)];
    if (id && id !== selected) navigate(sessionHref(id, tab));
    // Focus left on the last row would keep the paging keys for the list.
    scroller.current?.querySelector<HTMLElement>(':focus')?.blur();
  };
  useCommand('nextSession', () => step(1));
  useCommand('previousSession', () => step(-1));
  useCommand('toggleChildren', selected ? () => toggle(selected) : undefined);

  useEffect(() => {
    const [top, bottom] = [items[0], items.at(-1)].map((item) => item && rows?.[item.index]);
    if (top && bottom) show(top, bottom);
  });
  const [first] = ids;
  useEffect(() => {
    if (!selected && first && !isOutdated) navigate(sessionHref(first), { replace: true });
  }, [selected, first, isOutdated]);
  // Only a new selection scrolls, so that a live update never moves the list under its reader.
  const revealed = useRef<string>(undefined);
  useEffect(() => {
    if (selectedRow < 0 || revealed.current === selected) return;
    revealed.current = selected;
    virtualizer.scrollToIndex(selectedRow <= 1 ? 0 : selectedRow);
  }, [selected, selectedRow, virtualizer]);

  if (!rows) return error ? <Failure error={error} retry={retry} /> : <Loading />;
  if (rows.length === 0) return <NoRows params={params} />;
  return (
    <div ref={scroller} className="session-list">
      <ul style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, key, start, size }) => {
          const row = rows[index];
          if (!row) return null;
          return (
            <li key={key} style={{ height: size, translate: `0 ${start}px` }}>
              {'heading' in row ? (
                <h2 className="session-heading">{row.heading}</h2>
              ) : (
                row.session && (
                  <SessionRow
                    session={row.session}
                    time={row.time}
                    now={now}
                    tab={tab}
                    selected={row.id === selected}
                    expanded={expanded.has(row.id)}
                    onClick={(event) => pickByClick(event, row.id, ids, selected)}
                    onToggle={() => toggle(row.id)}
                  />
                )
              )}
            </li>
          );
        })}
      </ul>
      {error && (
        <div className="banner session-list-failure" data-tone="red" role="alert">
          <span>Some rows could not be shown: {messageOf(error)}</span>
          <Button small onClick={retry}>
            Try again
          </Button>
        </div>
      )}
    </div>
  );
}

/** The sessions whose children show. Opening a child, as by a link, opens those above it. */
function useExpanded(selected: string | undefined): [ReadonlySet<string>, (id: string) => void] {
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set());
  const ancestors = useSession(selected).data?.ancestors;
  useEffect(() => {
    if (ancestors?.length) setExpanded((open) => new Set([...open, ...ancestors.map(({ id }) => id)]));
  }, [ancestors]);
  const toggle = (id: string): void =>
    setExpanded((open) => new Set(open.has(id) ? [...open].filter((other) => other !== id) : [...open, id]));
  return [expanded, toggle];
}

function NoRows({ params }: { readonly params: Params }): ReactNode {
  if (Object.keys(params).join() === 'recovered') {
    return (
      <Empty icon={ArchiveRestore} title="Nothing has been recovered">
        When a harness deletes or rewrites a session that the archive has a copy of, it appears here.
      </Empty>
    );
  }
  if (Object.keys(params).join() === 'starred') {
    return (
      <Empty icon={Star} title="Nothing is starred">
        Press S on a session to keep it here.
      </Empty>
    );
  }
  return (
    <Empty
      icon={SearchX}
      title="No session fits"
      action={<Button onClick={() => navigate(href([]))}>Clear the filters</Button>}
    />
  );
}
