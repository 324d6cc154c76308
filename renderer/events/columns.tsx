import { type CellContext, type ColumnDef, createColumnHelper } from '@tanstack/react-table';
import { ChevronRight } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
import { formatCount, localClock, localDay, UNKNOWN } from '../../shared/format.ts';
import { EVENT_TYPES } from '../timeline/event-types.ts';
import type { OutlineEvent } from '../timeline/outline.ts';
import { type Outlined, useEvent } from '../timeline/queries.ts';
import { summaryOf } from '../timeline/summary.ts';
import { Badge } from '../ui/Badge.tsx';

export const SourceContext = createContext<Outlined | undefined>(undefined);

const column = createColumnHelper<OutlineEvent>();

function Time({ at }: { readonly at: number | null }): ReactNode {
  if (at === null) return <span title="No time is stored">{UNKNOWN}</span>;
  const clock = `${localClock(at)}:${String(new Date(at).getSeconds()).padStart(2, '0')}`;
  return (
    <span title={`${localDay(at)} ${clock}`}>
      <span className="events-day">{localDay(at)} </span>
      {clock}
    </span>
  );
}

export function SummaryText({ source, seq }: { readonly source: Outlined; readonly seq: number }): ReactNode {
  const { data, error } = useEvent(source, seq);
  if (!data) return <span className="muted truncate">{error?.message ?? 'Loading…'}</span>;
  return (
    <span className="truncate events-summary" data-code={data.kind === 'tool' || undefined}>
      {summaryOf(data, source.session)}
    </span>
  );
}

function Summary({ row }: CellContext<OutlineEvent, unknown>): ReactNode {
  const source = use(SourceContext);
  const { seq, failed, branch } = row.original;
  return (
    <button
      type="button"
      className="row events-open"
      aria-expanded={row.getIsExpanded()}
      onClick={() => row.toggleExpanded()}
    >
      <ChevronRight className="disclosure" />
      {source && <SummaryText source={source} seq={seq} />}
      {failed && <Badge tone="red">failed</Badge>}
      {branch && <Badge tone={branch === 'abandoned' ? 'amber' : undefined}>{branch}</Badge>}
    </button>
  );
}

export const COLUMNS = [
  column.accessor('seq', { header: '#', sortDescFirst: false, cell: ({ getValue }) => formatCount(getValue()) }),
  column.accessor('at', { header: 'Time', sortDescFirst: true, cell: ({ getValue }) => <Time at={getValue()} /> }),
  column.accessor('type', {
    header: 'Kind',
    sortDescFirst: false,
    cell: ({ getValue }) => EVENT_TYPES[getValue()].label,
  }),
  column.display({ id: 'summary', header: 'Summary', cell: Summary }),
  column.accessor('copies', {
    header: 'Stored',
    sortDescFirst: true,
    cell: ({ getValue }) => (getValue() > 1 ? <Badge>×{formatCount(getValue())}</Badge> : 'once'),
  }),
] as ColumnDef<OutlineEvent>[];
