import { expect, test } from 'vitest';
import { outcomesOf, readBatches, scoreOf } from '../support/audit-examples.ts';

// The weights were fitted to these, so this is no estimate of quality. It fails when signs change without a new fit.
test('the committed weights still fit the examples', () => {
  const score = scoreOf(readBatches().flatMap(({ conversations }) => conversations.map(outcomesOf)));
  expect(score.lossF1).toBeGreaterThan(0.85);
  expect(score.rulesFound).toBeGreaterThan(0.93);
}, 60_000);
