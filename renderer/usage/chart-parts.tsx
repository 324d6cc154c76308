import type { MouseEvent, ReactNode } from 'react';
import { usePlotArea } from 'recharts';
import { formatCount } from '../../shared/format.ts';
import { ticksUpTo } from './ticks.ts';

export const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fill: 'var(--text-muted)', fontSize: 11.5 },
} as const;

export const TOOLTIP = { isAnimationActive: false, cursor: { fill: 'var(--surface-hover)', stroke: 'none' } } as const;

/** In pixels. The digit is that of the widest system fonts. */
const [LEAST_AXIS_WIDTH, DIGIT_WIDTH, LABEL_GAP] = [52, 7.4, 8];

type AmountAxis = typeof AXIS & { type: 'number'; ticks: number[]; domain: [number, number]; interval: 0 };

/** Recharts draws a fixed number of round ticks, which can leave half of a chart empty. */
export function amountAxis(amounts: readonly number[], mostSteps: number): AmountAxis {
  const ticks = ticksUpTo(Math.max(...amounts), mostSteps);
  return { ...AXIS, type: 'number', ticks, domain: [0, Math.max(...ticks)], interval: 0 };
}

/** Room for the longest label, such as $0.00015. Recharts can measure one axis, but not make two as wide. */
export function axisWidth(labels: readonly string[]): number {
  return Math.max(LEAST_AXIS_WIDTH, ...labels.map(({ length }) => Math.ceil(length * DIGIT_WIDTH) + LABEL_GAP));
}

/** $5, $2.50, $0.025. */
export function formatAxisDollars(usd: number): string {
  if (Number.isInteger(usd)) return `$${formatCount(usd)}`;
  return `$${usd.toFixed(6).replace(/0{1,4}$/, '')}`;
}

/** The datum that a chart's tooltip is at. Recharts gives the index as text, and null between data. */
export function datumAt<Datum>(data: readonly Datum[], index: string | number | null | undefined): Datum | undefined {
  return index === null || index === undefined ? undefined : data[Number(index)];
}

interface BandsProps<Datum> {
  readonly data: readonly Datum[];
  readonly downwards?: boolean;
  readonly onPick: (datum: Datum) => void;
}

/** Takes a click anywhere in a bar's band. The chart's own click names the band last hovered, which a tap has not. */
export function Bands<Datum>({ data, downwards, onPick }: BandsProps<Datum>): ReactNode {
  const area = usePlotArea();
  const pick = ({ currentTarget, clientX, clientY }: MouseEvent): void => {
    const { x, y, width, height } = currentTarget.getBoundingClientRect();
    const datum = data[Math.floor(data.length * (downwards ? (clientY - y) / height : (clientX - x) / width))];
    if (datum) onPick(datum);
  };
  // biome-ignore lint/a11y/noStaticElementInteractions: the table under each chart does the same by keyboard
  return area && <rect className="usage-bands" {...area} fill="transparent" onClick={pick} />;
}

export function Swatch({ colour }: { readonly colour: string }): ReactNode {
  return <span className="usage-swatch" style={{ background: colour }} />;
}

export interface TipLine {
  readonly name: string;
  readonly value: string;
  readonly colour?: string;
}

export function Tip({ title, lines }: { readonly title: string; readonly lines: readonly TipLine[] }): ReactNode {
  return (
    <div className="usage-tip">
      <strong className="truncate">{title}</strong>
      {lines.map(({ name, value, colour }) => (
        <p key={name} className="row">
          {colour && <Swatch colour={colour} />}
          <span className="muted">{name}</span>
          <span className="figures push-right">{value}</span>
        </p>
      ))}
    </div>
  );
}
