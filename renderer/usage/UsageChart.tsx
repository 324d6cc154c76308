import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { formatCompact, formatCost, formatCount, formatDollars } from '../../shared/format.ts';
import type { HarnessLabel } from '../../shared/harnesses.ts';
import { oneLine } from '../../shared/text.ts';
import { totalTokens } from '../../shared/usage.ts';
import { costOf, isPeriod, type UsageReport, type UsageRow } from '../../shared/usage-report.ts';
import { useOverview } from '../api/overview.ts';
import {
  AXIS,
  amountAxis,
  axisWidth,
  Bands,
  datumAt,
  formatAxisDollars,
  Swatch,
  Tip,
  TOOLTIP,
} from './chart-parts.tsx';
import { TOKEN_KINDS } from './Figures.tsx';
import { chartKeys, DENSE_BARS, type PageQuery, useKeyNamer } from './page-query.ts';

export type Measure = 'cost' | 'tokens';

/** For groups other than periods. The table below has them all. */
const MOST_GROUPS = 10;

interface Series {
  readonly name: string;
  readonly colour: string;
  readonly figureOf: (row: UsageRow) => number | null | undefined;
}

interface Datum {
  readonly key: string | null;
  readonly row: UsageRow | undefined;
}

interface Props {
  readonly report: UsageReport;
  readonly query: PageQuery;
  readonly measure: Measure;
  readonly onOpen: (key: string | null) => void;
}

function seriesOf(measure: Measure, rows: readonly UsageRow[], harnesses: readonly HarnessLabel[]): Series[] {
  const all: Series[] =
    measure === 'tokens'
      ? TOKEN_KINDS.map(({ field, name, colour }) => ({ name, colour, figureOf: (row) => row[field] }))
      : harnesses.map(({ id, name, colour }) => ({ name, colour, figureOf: (row) => row.costByHarness[id] }));
  return all.filter(({ figureOf }) => rows.some(figureOf));
}

export function UsageChart({ report, query, measure, onOpen }: Props): ReactNode {
  const nameOf = useKeyNamer(report.by);
  const series = seriesOf(measure, report.rows, useOverview().data?.harnesses ?? []);
  const overTime = isPeriod(report.by);
  const byKey = new Map(report.rows.map((row) => [row.key, row]));
  const ranked = measure === 'cost' ? report.rows : report.rows.toSorted((a, b) => totalTokens(b) - totalTokens(a));
  const keys = overTime ? chartKeys(report, query) : ranked.slice(0, MOST_GROUPS).map(({ key }) => key);
  const data = keys.map((key): Datum => ({ key, row: byKey.get(key) }));
  const spansYears = new Set(keys.flatMap((key) => key?.slice(0, 4) ?? [])).size > 1;
  const groups = {
    ...AXIS,
    type: 'category',
    dataKey: ({ key }: Datum) => key ?? '',
    tickFormatter: (key: string) =>
      oneLine(nameOf(key || null, spansYears && report.by !== 'hour' ? 'short-with-year' : 'short'), 28),
  } as const;
  const heights = data.map(({ row }) => series.reduce((sum, { figureOf }) => sum + ((row && figureOf(row)) ?? 0), 0));
  const amounts = {
    ...amountAxis(heights, 5),
    tickFormatter: measure === 'cost' ? formatAxisDollars : formatCompact,
  } as const;
  return (
    <figure className="usage-chart">
      <BarChart
        responsive
        width="100%"
        height={overTime ? 220 : 40 + data.length * 28}
        layout={overTime ? 'horizontal' : 'vertical'}
        data={data}
        aria-label={`${measure === 'cost' ? 'Cost' : 'Tokens'} by ${report.by}`}
        barCategoryGap={data.length > DENSE_BARS ? 0 : '16%'}
        margin={{ top: 8, right: 16, bottom: 0, left: 0 }}
      >
        <CartesianGrid horizontal={overTime} vertical={!overTime} stroke="var(--border)" />
        {overTime ? <XAxis {...groups} minTickGap={36} /> : <XAxis {...amounts} />}
        {overTime ? (
          <YAxis {...amounts} width={axisWidth(amounts.ticks.map((tick) => amounts.tickFormatter(tick)))} />
        ) : (
          <YAxis {...groups} width="auto" interval={0} />
        )}
        <Tooltip
          {...TOOLTIP}
          content={({ activeIndex }) => {
            const row = datumAt(data, activeIndex)?.row;
            return row && <RowTip title={nameOf(row.key)} row={row} series={series} measure={measure} />;
          }}
        />
        {series.map(({ name, colour, figureOf }) => (
          <Bar
            key={name}
            name={name}
            stackId="all"
            fill={colour}
            maxBarSize={44}
            isAnimationActive={false}
            dataKey={({ row }: Datum) => (row && figureOf(row)) ?? 0}
          />
        ))}
        <Bands data={data} downwards={!overTime} onPick={({ row }) => row && onOpen(row.key)} />
      </BarChart>
      <figcaption className="usage-legend muted">
        {series.map(({ name, colour }) => (
          <span key={name} className="row">
            <Swatch colour={colour} /> {name}
          </span>
        ))}
        <span className="push-right">
          {data.length < report.rows.length && `The largest ${data.length} of ${formatCount(report.rows.length)}. `}
          Click a bar for its sessions
        </span>
      </figcaption>
    </figure>
  );
}

interface TipProps {
  readonly title: string;
  readonly row: UsageRow;
  readonly series: readonly Series[];
  readonly measure: Measure;
}

function RowTip({ title, row, series, measure }: TipProps): ReactNode {
  const format = measure === 'cost' ? formatDollars : formatCompact;
  const parts = series.flatMap(({ name, colour, figureOf }) => {
    const figure = figureOf(row);
    return figure ? { name, colour, value: format(figure) } : [];
  });
  const sums = [
    { name: 'Cost', value: formatCost(costOf(row)) },
    { name: 'Sessions', value: formatCount(row.sessions) },
  ];
  return <Tip title={title} lines={[...parts, ...sums]} />;
}
