import type { ReactNode } from 'react';
import { Area, Bar, CartesianGrid, ComposedChart, Tooltip, usePlotArea, XAxis, YAxis } from 'recharts';
import { formatCompact, formatCount, formatExactDollars, UNKNOWN } from '../../shared/format.ts';
import type { RequestStep, SessionUsage } from '../../shared/session-usage.ts';
import { Card } from '../ui/Card.tsx';
import { AXIS, amountAxis, axisWidth, Bands, datumAt, formatAxisDollars, Tip, TOOLTIP } from './chart-parts.tsx';

interface Props {
  readonly usage: SessionUsage;
  readonly onOpen: (number: number) => void;
}

export function RequestCharts({ usage: { steps, contextWindow, own, listedRequests }, onOpen }: Props): ReactNode {
  const peak = Math.max(0, ...steps.map(({ context }) => context ?? 0));
  const isPriced = steps.some(({ costUsd }) => costUsd);
  const run = steps[0]?.last ?? 1;
  const hasSums = own.requests > listedRequests || own.uncountedSums > 0;
  const perBar = hasSums ? 'Cost of each request or sum of requests' : 'Cost of each request';
  const compactions = steps.filter(({ afterCompaction }) => afterCompaction).length;
  if (steps.length < 2 || (peak === 0 && !isPriced)) return null;
  return (
    <Card
      title="Request by request"
      aside={compactions > 0 && <span className="muted usage-compaction-key">Compaction</span>}
    >
      {peak > 0 && (
        <Plot
          steps={steps}
          onOpen={onOpen}
          figure="context"
          format={formatCompact}
          title={`Context, peak ${formatCompact(peak)}${contextWindow ? ` of ${formatCompact(contextWindow)}` : ''}`}
        >
          <Area
            dataKey="context"
            stroke="var(--accent)"
            strokeWidth={1.5}
            fill="var(--accent)"
            fillOpacity={0.1}
            connectNulls
            isAnimationActive={false}
          />
        </Plot>
      )}
      {isPriced && (
        <Plot
          steps={steps}
          onOpen={onOpen}
          figure="costUsd"
          format={formatAxisDollars}
          title={run > 1 ? `Cost, ${run} requests${hasSums ? ' or sums' : ''} to a bar` : perBar}
        >
          <Bar dataKey="costUsd" fill="var(--series-1)" maxBarSize={24} isAnimationActive={false} />
        </Plot>
      )}
    </Card>
  );
}

interface PlotProps extends Pick<Props, 'onOpen'> {
  readonly steps: readonly RequestStep[];
  readonly title: string;
  readonly figure: 'context' | 'costUsd';
  readonly format: (value: number) => string;
  readonly children: ReactNode;
}

function axisOf(steps: PlotProps['steps'], figure: PlotProps['figure']): ReturnType<typeof amountAxis> {
  const amounts = steps.map((step) => step[figure] ?? 0);
  return amountAxis(amounts, 4);
}

function Plot({ steps, title, figure, format, onOpen, children }: PlotProps): ReactNode {
  // Both plots take the width of the wider labels, so that their requests line up.
  const width = axisWidth(axisOf(steps, 'costUsd').ticks.map(formatAxisDollars));
  return (
    <figure className="usage-chart">
      <figcaption className="muted usage-note">{title}</figcaption>
      <ComposedChart
        responsive
        width="100%"
        height={130}
        data={steps}
        aria-label={title}
        margin={{ top: 10, right: 8, bottom: 0, left: 0 }}
      >
        <CartesianGrid vertical={false} stroke="var(--border)" />
        <XAxis {...AXIS} dataKey="first" scale="band" height={22} minTickGap={32} />
        <YAxis {...axisOf(steps, figure)} width={width} tickFormatter={format} />
        <Tooltip
          {...TOOLTIP}
          filterNull={false}
          content={({ activeIndex }) => <StepTip step={datumAt(steps, activeIndex)} />}
        />
        {children}
        <CompactionLines steps={steps} />
        <Bands data={steps} onPick={({ first }) => onOpen(first)} />
      </ComposedChart>
    </figure>
  );
}

/** One path for all: each `ReferenceLine` that mounts has Recharts lay the others out again. */
function CompactionLines({ steps }: Pick<PlotProps, 'steps'>): ReactNode {
  const area = usePlotArea();
  if (!area) return null;
  const lines = steps.map(({ afterCompaction }, at) =>
    afterCompaction ? `M${area.x + (area.width * at) / steps.length} ${area.y}v${area.height}` : '',
  );
  return <path className="usage-compactions" d={lines.join('')} stroke="var(--amber)" strokeDasharray="3 3" />;
}

function StepTip({ step }: { readonly step: RequestStep | undefined }): ReactNode {
  if (!step) return null;
  const { first, last, context, costUsd, afterCompaction } = step;
  const title = first === last ? `Request ${first}` : `Requests ${first} to ${last}`;
  const lines = [
    { name: 'Context', value: context === null ? UNKNOWN : formatCount(context) },
    { name: 'Cost', value: formatExactDollars(costUsd) },
  ];
  return <Tip title={afterCompaction ? `${title}, at a compaction` : title} lines={lines} />;
}
