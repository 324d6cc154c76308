import './store.css';
import { ChevronRight, CornerLeftUp } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo, useState } from 'react';
import { formatBytes, formatCount, UNKNOWN } from '../../shared/format.ts';
import type { StoredRecords, StoredRow } from '../../shared/store.ts';
import { baseName } from '../../shared/text.ts';
import { api, unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { SummaryText } from '../events/columns.tsx';
import { StoredCopies } from '../events/StoredCopies.tsx';
import { EVENT_TYPES } from '../timeline/event-types.ts';
import type { OutlineEvent } from '../timeline/outline.ts';
import type { Outlined } from '../timeline/queries.ts';
import { Loaded } from '../ui/Placeholder.tsx';
import { type RowList, useAnchoredRows } from '../ui/useAnchoredRows.ts';

interface Props {
  readonly source: Outlined;
  /** Only these events' records are listed. */
  readonly events: readonly OutlineEvent[];
}

const ROW_HEIGHT = 31;

/** A session's records in the order of its files, where the Events table has each event once. */
export function StoredTable({ source, events }: Props): ReactNode {
  const { id } = source.session;
  const query = useFixed(
    ['stored-records', id, source.outline.revision],
    () => unwrap(api.sessions[':id']['stored-records'].$get({ param: { id } })),
    {
      keepPrevious: true,
    },
  );
  return <Loaded query={query}>{(records) => <Records source={source} events={events} records={records} />}</Loaded>;
}

function arrange(
  records: StoredRecords,
  events: readonly OutlineEvent[],
): { rows: StoredRow[]; originals: Map<number, number>; list: RowList } {
  const wanted = new Set(events.map(({ seq }) => seq));
  const rows = records.rows.filter(([seq]) => wanted.has(seq));
  const originals = new Map(rows.flatMap(([seq, role], index) => (role === 'original' ? [[seq, index] as const] : [])));
  const list: RowList = {
    count: rows.length,
    idAt: (index) => index,
    indexOf: (index) => Math.min(index, rows.length - 1),
    heightAt: () => ROW_HEIGHT,
  };
  return { rows, originals, list };
}

function Records({ source, events, records }: Props & { readonly records: StoredRecords }): ReactNode {
  const { rows, originals, list } = useMemo(() => arrange(records, events), [records, events]);
  const { scrollerProps, height, drawn, show } = useAnchoredRows<HTMLTableSectionElement>(list, records);
  const [opened, setOpened] = useState<number>();
  const [tied, setTied] = useState<number>();
  const placeOf = ([, , file, place]: StoredRow): string => {
    const name = file === rows[0]?.[2] && place !== null ? undefined : baseName(records.files[file] ?? '');
    return [name, place].filter(Boolean).join(':') || UNKNOWN;
  };
  return (
    <table className="events-table stored-table" aria-label="Records as stored" aria-rowcount={rows.length + 1}>
      <thead>
        <tr aria-rowindex={1}>
          {['Line', 'Kind', 'Summary', 'Role', 'Size'].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody {...scrollerProps} style={{ '--rows-height': `${height}px` } as CSSProperties}>
        {drawn.map(({ index, props }) => {
          const row = rows[index];
          if (!row) return null;
          const [seq, role, , , bytes] = row;
          const first = originals.get(seq) ?? index;
          const original = placeOf(rows[first] ?? row);
          const type = source.outline.events[seq]?.type;
          const tie = (): void => {
            setTied(seq);
            show(first, ROW_HEIGHT * 2);
          };
          return (
            <tr key={index} {...props} aria-rowindex={index + 2} data-role={role} data-tied={seq === tied || undefined}>
              <td className="truncate stored-place" title={placeOf(row)}>
                {placeOf(row)}
              </td>
              <td>{type && EVENT_TYPES[type].label}</td>
              <td data-column="summary">
                <button
                  type="button"
                  className="row events-open"
                  aria-expanded={opened === index}
                  onClick={() => setOpened(opened === index ? undefined : index)}
                >
                  <ChevronRight className="disclosure" />
                  <SummaryText source={source} seq={seq} />
                </button>
              </td>
              <td>
                {role === 'original' ? (
                  <span title={`Event ${formatCount(seq)}`}>original</span>
                ) : (
                  <button
                    type="button"
                    className="row link stored-tie"
                    title={`Go to the original, at ${original}`}
                    onClick={tie}
                  >
                    <CornerLeftUp />
                    <span className="truncate">
                      {role} of {original}
                    </span>
                  </button>
                )}
              </td>
              <td>{formatBytes(bytes)}</td>
              {opened === index && (
                <td data-column="records">
                  <StoredCopies source={source} seq={seq} />
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
