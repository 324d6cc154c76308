import { expect, test } from 'vitest';
import { ticksUpTo } from '../../renderer/usage/ticks.ts';

test.each([
  [1.21, 5, [0, 0.5, 1, 1.5]],
  [42.6, 5, [0, 10, 20, 30, 40, 50]],
  [0.27, 4, [0, 0.1, 0.2, 0.3]],
  [200_000, 4, [0, 50_000, 100_000, 150_000, 200_000]],
  [0, 4, [0, 1]],
])('an axis for %d in %d steps ends at the first round amount that holds it', (largest, steps, ticks) => {
  expect(ticksUpTo(largest, steps)).toEqual(ticks);
});
