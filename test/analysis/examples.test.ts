import { expect, test } from 'vitest';
import { outcomesOf, readConversations, scoreOf } from '../support/audit-examples.ts';

// The weights were fitted to these, so this is no estimate of quality. It fails when signs change without a new fit.
test('the committed weights still fit the examples', () => {
  const score = scoreOf(readConversations('cued', 'independent').map(outcomesOf));
  expect(score.lossF1).toBeGreaterThan(0.84);
  expect(score.rulesFound).toBeGreaterThan(0.95);
}, 120_000);

// Nothing was fitted or tuned to these. If this fails, study the errors on the other examples, never on these.
test('conversations that were held out reach the bar', () => {
  const score = scoreOf(readConversations('held-out').map(outcomesOf));
  expect(score.lossF1).toBeGreaterThan(0.72);
  expect(score.rulesFound).toBeGreaterThan(0.85);
}, 60_000);
