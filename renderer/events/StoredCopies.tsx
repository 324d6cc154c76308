import './stored-copies.css';
import { type ReactNode, useMemo, useState } from 'react';
import { formatBytes, formatCount, plural } from '../../shared/format.ts';
import type { RecordRole } from '../../shared/records.ts';
import { baseName } from '../../shared/text.ts';
import type { StoredCopy } from '../../shared/timeline.ts';
import { unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { Code } from '../content/Code.tsx';
import { Chip } from '../timeline/Chip.tsx';
import { InlineFailure } from '../timeline/InlineFailure.tsx';
import { eventApi, eventKey, eventParam, type Outlined } from '../timeline/queries.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { inOrder } from '../ui/in-order.ts';
import { createStore } from '../ui/store.ts';
import { copyText } from '../ui/toast.tsx';
import { prettyJson } from './pretty.ts';

interface Props {
  readonly source: Outlined;
  readonly seq: number;
  /** Further controls for the heading. */
  readonly children?: ReactNode;
}

const RECORDS_PER_STEP = 12;
/** A larger record is read only when asked for. */
const EAGER_BYTES = 2_000_000;

const ROLE_HINTS: Record<RecordRole, string> = {
  original: 'The record that first states the event',
  detail: 'Completes the event, as a result completes its call',
  copy: 'Says the same again',
};

const wantsPretty = createStore(false);

function describeRoles(records: readonly StoredCopy[]): string {
  const count = (wanted: RecordRole): number => records.filter(({ role }) => role === wanted).length;
  const [copies, details] = [count('copy'), count('detail')];
  const bytes = formatBytes(records.reduce((sum, record) => sum + record.bytes, 0));
  return `Stored ${copies > 0 ? plural(copies + 1, 'time') : 'once'}${details > 0 ? `, with ${plural(details, 'detail')}` : ''} · ${bytes}`;
}

/** Every record behind one event, as the harness wrote it. */
export function StoredCopies({ source, seq, children }: Props): ReactNode {
  const query = useFixed(
    eventKey('event-records', source, seq),
    () => unwrap(eventApi.records.$get({ param: eventParam(source, seq) })),
    { keepPrevious: true },
  );
  const [limit, setLimit] = useState(RECORDS_PER_STEP);
  const isPretty = wantsPretty.use();
  const records = query.data ?? [];
  const draw = (record: StoredCopy, index: number): ReactNode => (
    <Copy source={source} seq={seq} record={record} index={index} />
  );
  return (
    <div className="stored-copies">
      <div className="row">
        <span className="muted truncate">{query.data ? describeRoles(records) : query.isPending && 'Loading…'}</span>
        <span className="row push-right">
          {children}
          <Chip label="Pretty-print" isPressed={isPretty} onPress={() => wantsPretty.set(!isPretty)} />
        </span>
      </div>
      <InlineFailure query={query} />
      {inOrder(records.slice(0, limit).map(draw))}
      {records.length > limit && (
        <Button small onClick={() => setLimit(limit + RECORDS_PER_STEP)}>
          {plural(records.length - limit, 'more record')}
        </Button>
      )}
    </div>
  );
}

function Copy({
  source,
  seq,
  record,
  index,
}: Props & { readonly record: StoredCopy; readonly index: number }): ReactNode {
  const [isWanted, setWanted] = useState(record.bytes <= EAGER_BYTES);
  const query = useFixed(
    ['raw-record', source.session.id, source.outline.generation, record],
    () => unwrap(eventApi.records[':index'].$get({ param: { ...eventParam(source, seq), index: String(index) } })),
    { enabled: isWanted, keepPrevious: true },
  );
  const line = record.line === undefined ? '' : `:${record.line}`;
  const name = baseName(record.path);
  return (
    <div className="stored-copy">
      <div className="row">
        <Badge tone={record.role === 'original' ? 'accent' : undefined} title={ROLE_HINTS[record.role]}>
          {record.role}
        </Badge>
        <button
          type="button"
          className="stored-copy-place"
          title={`Copy ${record.path}${line}`}
          onClick={() => void copyText(record.path + line, 'Path')}
        >
          <span className="truncate">{record.path.slice(0, -name.length)}</span>
          <span className="truncate">{name}</span>
          <span>{line}</span>
        </button>
        <span className="muted figures push-right stored-copy-size">{formatBytes(record.bytes)}</span>
      </div>
      {(record.row || record.pointer) && (
        <code className="muted">{[record.row, record.pointer].filter(Boolean).join(' ')}</code>
      )}
      {query.data && <RawText text={query.data.text} length={query.data.length} />}
      {query.isLoading && <p className="muted">Loading…</p>}
      <InlineFailure query={query} />
      {!isWanted && (
        <Button small onClick={() => setWanted(true)}>
          Read this large record
        </Button>
      )}
    </div>
  );
}

function RawText({ text, length }: { readonly text: string; readonly length: number }): ReactNode {
  const isPretty = wantsPretty.use() && /^\s*[[{]/.test(text);
  const shown = useMemo(() => (isPretty ? prettyJson(text) : text), [isPretty, text]);
  return (
    <>
      <Code code={shown} language={isPretty ? 'json' : undefined} />
      {length > text.length && (
        <p className="muted">
          The first {formatCount(text.length)} of {plural(length, 'character')}. The file has the rest.
        </p>
      )}
    </>
  );
}
