import {
  flexRender,
  getCoreRowModel,
  type Header,
  type Row,
  type SortingState,
  useReactTable,
} from '@tanstack/react-table';
import { ArrowDown, ArrowUp } from 'lucide-react';
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import { eventHref } from '../app/address.ts';
import type { OutlineEvent } from '../timeline/outline.ts';
import type { Outlined } from '../timeline/queries.ts';
import { spansDays } from '../timeline/summary.ts';
import { type RowList, useAnchoredRows } from '../ui/useAnchoredRows.ts';
import { COLUMNS, SourceContext } from './columns.tsx';
import { sortEvents } from './order.ts';
import { StoredCopies } from './StoredCopies.tsx';

interface Props {
  readonly source: Outlined;
  readonly events: readonly OutlineEvent[];
  /** When it changes, the table starts from its top. */
  readonly filterName: string | undefined;
}

const ROW_HEIGHT = 31;
/** An id that no row has, and which so stands for the first. */
const TOP = -1;

function rowListOf(events: readonly OutlineEvent[]): RowList {
  const indexes = new Int32Array(events.reduce((last, { seq }) => Math.max(last, seq), 0) + 1);
  for (const [index, { seq }] of events.entries()) indexes[seq] = index;
  return {
    count: events.length,
    idAt: (index) => events[index]?.seq ?? TOP,
    indexOf: (seq) => indexes[seq] ?? 0,
    heightAt: () => ROW_HEIGHT,
  };
}

function moveFocus(event: KeyboardEvent): void {
  const row = event.target instanceof Element && event.target.matches('.events-open') && event.target.closest('tr');
  if (!row || (event.key !== 'ArrowDown' && event.key !== 'ArrowUp')) return;
  event.preventDefault();
  const neighbour = event.key === 'ArrowDown' ? row.nextElementSibling : row.previousElementSibling;
  const button = neighbour?.querySelector<HTMLElement>('.events-open');
  button?.focus({ preventScroll: true });
  button?.scrollIntoView({ block: 'nearest' });
}

export function EventTable({ source, events, filterName }: Props): ReactNode {
  const [sorting, setSorting] = useState<SortingState>([{ id: 'seq', desc: false }]);
  const sorted = useMemo(() => sortEvents(events, sorting[0]), [events, sorting]);
  const list = useMemo(() => rowListOf(sorted), [sorted]);
  const growsAtEnd = sorting[0]?.desc === false && ['seq', 'at'].includes(sorting[0].id);
  const { scrollerProps, height, drawn, show } = useAnchoredRows<HTMLTableSectionElement>(
    list,
    growsAtEnd && source.outline.revision,
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new order or filter is the reason to run
  useLayoutEffect(() => show(TOP), [show, sorting, filterName]);

  // The table is given only the rows that are drawn.
  const [from, to] = [drawn[0]?.index ?? 0, (drawn.at(-1)?.index ?? -1) + 1];
  const table = useReactTable({
    data: useMemo(() => sorted.slice(from, to), [sorted, from, to]),
    columns: COLUMNS,
    state: { sorting },
    onSortingChange: setSorting,
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    autoResetAll: false,
    getRowId: ({ seq }) => String(seq),
    getRowCanExpand: () => true,
    getCoreRowModel: getCoreRowModel(),
  });

  return (
    <SourceContext value={source}>
      <table
        className="events-table"
        aria-label="Events"
        aria-rowcount={sorted.length + 1}
        data-days={spansDays(source.session) || undefined}
      >
        <thead>
          <tr aria-rowindex={1}>
            {table.getFlatHeaders().map((header) => (
              <Heading key={header.id} header={header} />
            ))}
          </tr>
        </thead>
        <tbody
          {...scrollerProps}
          style={{ '--rows-height': `${height}px` } as CSSProperties}
          tabIndex={-1}
          onKeyDown={moveFocus}
        >
          {table.getRowModel().rows.map((row) => (
            <tr key={row.id} {...drawn[row.index]?.props} aria-rowindex={from + row.index + 2}>
              <Cells source={source} row={row} isOpen={row.getIsExpanded()} />
            </tr>
          ))}
        </tbody>
      </table>
    </SourceContext>
  );
}

interface CellsProps {
  readonly source: Outlined;
  readonly row: Row<OutlineEvent>;
  readonly isOpen: boolean;
}

/** The table makes new row objects at each step of a scroll, so rows are compared by their event. */
function isSameRow(a: CellsProps, b: CellsProps): boolean {
  return a.row.original === b.row.original && a.isOpen === b.isOpen && a.source === b.source;
}

const Cells = memo(function Cells({ source, row, isOpen }: CellsProps): ReactNode {
  return (
    <>
      {row.getVisibleCells().map((cell) => (
        <td key={cell.id} data-column={cell.column.id}>
          {flexRender(cell.column.columnDef.cell, cell.getContext())}
        </td>
      ))}
      {isOpen && (
        <td data-column="records">
          <StoredCopies source={source} seq={row.original.seq}>
            <a className="link" href={eventHref(source.session.id, row.original.seq)}>
              Show in timeline
            </a>
          </StoredCopies>
        </td>
      )}
    </>
  );
}, isSameRow);

function Heading({ header }: { readonly header: Header<OutlineEvent, unknown> }): ReactNode {
  const { column } = header;
  const title = flexRender(column.columnDef.header, header.getContext());
  const order = column.getIsSorted();
  return (
    <th scope="col" data-column={column.id} aria-sort={order ? `${order}ending` : undefined}>
      {column.getCanSort() ? (
        <button type="button" onClick={column.getToggleSortingHandler()}>
          {title}
          {order && (order === 'asc' ? <ArrowUp /> : <ArrowDown />)}
        </button>
      ) : (
        title
      )}
    </th>
  );
}
