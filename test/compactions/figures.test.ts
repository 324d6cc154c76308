import { expect, test } from 'vitest';
import { stretchesOf } from '../../renderer/compactions/highlights.ts';
import { tallyRules } from '../../shared/audit-views.ts';
import { describeSurvival } from '../../shared/matrix.ts';

test('a rule counts once, by its worst verdict, and a guess or a fact not at all', () => {
  const rule = (id, verdict, extra) => ({ id, kind: 'constraint', verdict, ...extra });
  const compactions = [
    { items: [rule('a', 'kept'), rule('b', 'dropped'), rule('c', 'kept'), rule('d', 'unknown')] },
    { items: [rule('a', 'kept'), rule('b', 'dropped'), rule('c', 'unknown'), rule('d', 'altered')] },
    { items: [rule('e', 'dropped', { inferred: true }), rule('f', 'dropped', { kind: 'fact' })] },
  ];
  expect(tallyRules({ compactions })).toEqual({ kept: 1, lost: 2, unknown: 1 });
});

test.each([
  [null, 0, 'Not analysed'],
  [{ kept: 0, lost: 0, unknown: 0 }, 0, 'No rules found'],
  [{ kept: 0, lost: 0, unknown: 3 }, 0, 'Unknown (3 rules)'],
  [{ kept: 2, lost: 1, unknown: 1 }, 0, '50–75% (2 of 4, 1 unknown)'],
  [{ kept: 0, lost: 2, unknown: 0 }, 1, '0% (0 of 2); 1 session not analysed'],
])('the share of %j never takes unknown for zero', (rules, sessionsNotAnalysed, text) => {
  expect(describeSurvival({ compactions: 2, compactedSessions: 2, rules, sessionsNotAnalysed })).toBe(text);
});

test('overlapping evidence and bold text cut a summary, and a glob is no markup', () => {
  const item = (id, start, end) => ({ id, evidence: { where: 'summary', range: { start, end } } });
  const stretches = stretchesOf('# Rules\n**No** pushes to src/**/a/**', [item('a', 8, 21), item('b', 15, 24)]);
  expect(stretches.map(({ text, items, isStrong }) => [text, items.map(({ id }) => id).join(''), isStrong])).toEqual([
    ['Rules', '', true],
    ['\n', '', false],
    ['No', 'a', true],
    [' ', 'a', false],
    ['pushes', 'ab', false],
    [' to', 'b', false],
    [' src/**/a/**', '', false],
  ]);
});

test("a summary's code loses its backticks, and nothing in it is taken for markup", () => {
  const stretches = stretchesOf('## In `a.ts`\n```sh\n# note\n```\nRun `2 **3** 4`, a lone ` stays', []);
  expect(stretches.map(({ text, isStrong, isCode }) => [text, isStrong, isCode])).toEqual([
    ['In ', true, false],
    ['a.ts', true, true],
    ['\n', false, false],
    ['# note\n', false, true],
    ['Run ', false, false],
    ['2 **3** 4', false, true],
    [', a lone ` stays', false, false],
  ]);
});
