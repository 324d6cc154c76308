export interface Result {
  readonly what: string;
  readonly target: string;
  readonly measured: string;
  /** Undefined where it could not be measured. */
  readonly met: boolean | undefined;
}

export const MEGABYTE = 1e6;
const MEMORY_CAP = 700 * MEGABYTE;

export function duration(ms: number): string {
  return ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / MEGABYTE).toFixed(0)} MB`;
}

export function percentile(values: readonly number[], share: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
  if (value === undefined) throw new Error('Nothing was measured');
  return value;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function againstFloor(what: string, ms: number, floorMs: number, factor: number): Result {
  const measured = `${(ms / floorMs).toFixed(2)} × floor (${duration(ms)}; floor ${duration(floorMs)})`;
  return { what, target: `${factor} × floor`, measured, met: ms <= factor * floorMs };
}

export function againstLimit(what: string, samples: readonly number[], limitMs: number): Result {
  if (samples.length === 0) return { what, target: duration(limitMs), measured: 'no samples', met: undefined };
  const p95 = percentile(samples, 0.95);
  const others = `median ${duration(percentile(samples, 0.5))}, worst ${duration(percentile(samples, 1))}`;
  const measured = `${duration(p95)} (${others}, of ${samples.length})`;
  return { what: `${what} (p95)`, target: duration(limitMs), measured, met: p95 <= limitMs };
}

export function againstMemoryCap(what: string, bytes: number): Result {
  return { what, target: megabytes(MEMORY_CAP), measured: megabytes(bytes), met: bytes <= MEMORY_CAP };
}

export function tableRow({ what, target, measured, met }: Result): string {
  return `| ${what} | ${target} | ${measured} | ${met === undefined ? 'not measured' : met ? 'met' : '**missed**'} |`;
}
