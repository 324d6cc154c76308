/** Round amounts from zero to the first that reaches `largest`, with at most `mostSteps` steps between them. */
export function ticksUpTo(largest: number, mostSteps: number): number[] {
  if (!(largest > 0)) return [0, 1];
  const least = largest / mostSteps;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5].map((digit) => digit * power).find((size) => size >= least) ?? 10 * power;
  return Array.from({ length: Math.ceil(largest / step) + 1 }, (_, at) => Number((at * step).toPrecision(12)));
}
