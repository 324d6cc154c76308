import { lastAtOrBefore } from '../../shared/sorted.ts';
import type { ContextPoint } from '../../shared/timeline.ts';
import type { OutlineEvent } from './outline.ts';

/** The strip's own coordinates, stretched to whatever size it is drawn at. */
export const STRIP = { width: 1000, height: 100 };
const MAX_TICKS = 120;

export type TickKind = 'plain' | 'prompt' | 'error';

export interface StripShapes {
  readonly peak: number | null;
  /** SVG path data. */
  readonly line: string;
  readonly area: string;
  readonly compactions: string;
  readonly ticks: Readonly<Record<TickKind, string>>;
}

function upright(x: number, from: number, to: number): string {
  return `M${x.toFixed(1)} ${from}V${to}`;
}

/** Where several events share a tick, errors take its lower half and prompts its upper, so neither hides the other. */
function ticksOf(events: readonly OutlineEvent[]): Record<TickKind, string> {
  const count = Math.min(MAX_TICKS, events.length);
  const ticks = { plain: '', prompt: '', error: '' };
  for (let tick = 0; tick < count; tick++) {
    const share = events.slice(...[tick, tick + 1].map((at) => Math.floor((at * events.length) / count)));
    const hasPrompt = share.some(({ type }) => type === 'prompt');
    const hasError = share.some(({ failed }) => failed);
    const x = ((tick + 0.5) / count) * STRIP.width;
    if (hasPrompt) ticks.prompt += upright(x, 0, hasError ? 45 : 100);
    if (hasError) ticks.error += upright(x, hasPrompt ? 55 : 0, 100);
    if (!hasPrompt && !hasError) ticks.plain += upright(x, 0, 100);
  }
  return ticks;
}

/** The size falls at the compaction itself, not gradually between the requests on either side of it. */
function withDrops(context: readonly ContextPoint[], compactions: readonly number[]): ContextPoint[] {
  return context.flatMap((point, at): ContextPoint[] => {
    const before = context[at - 1];
    const seq = compactions[lastAtOrBefore(compactions, point[0], Number)];
    return before && seq !== undefined && seq > before[0] ? [[seq, before[1]], [seq, point[1]], point] : [point];
  });
}

/** Events are evenly spaced, not placed by the clock: a night's pause would squeeze the work into two slivers. */
export function stripShapes(events: readonly OutlineEvent[], context: readonly ContextPoint[]): StripShapes {
  const xOf = (seq: number): number => ((seq + 0.5) / events.length) * STRIP.width;
  const peak = context.length > 0 ? Math.max(...context.map(([, tokens]) => tokens)) : null;
  const compactions = events.filter(({ type }) => type === 'compaction').map(({ seq }) => seq);
  const points = withDrops(context, compactions).map(([seq, tokens]) => ({
    x: xOf(seq),
    y: STRIP.height * (1 - tokens / (peak ?? tokens)),
  }));
  // The first and last figures are held level to the edges, so that one request already draws a line.
  const corners = [{ ...points[0], x: 0 }, ...points, { ...points.at(-1), x: STRIP.width }];
  const line = peak === null ? '' : `M${corners.map(({ x, y }) => `${x.toFixed(1)} ${y?.toFixed(1)}`).join('L')}`;
  return {
    peak,
    line,
    area: line && `${line}V${STRIP.height}H0Z`,
    compactions: [...new Set(compactions.map((seq) => Math.round(xOf(seq))))]
      .map((x) => upright(x, 0, STRIP.height))
      .join(''),
    ticks: ticksOf(events),
  };
}
