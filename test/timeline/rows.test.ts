import { expect, test } from 'vitest';
import { sortEvents } from '../../renderer/events/order.ts';
import { describeStorage } from '../../renderer/timeline/event-types.ts';
import { describeFold, foldedRows, rowIdOf, rowListOf } from '../../renderer/timeline/rows.ts';

/** `!` marks a failure and `~` an abandoned branch. */
function eventsOf(sketch) {
  return sketch.split(' ').map((word, seq) => ({
    seq,
    type: word.replace(/\W/g, ''),
    failed: word.includes('!'),
    branch: word.includes('~') ? 'abandoned' : null,
    copies: 1,
    at: null,
  }));
}

function drawn(sketch, revealed = []) {
  return foldedRows(eventsOf(sketch), new Set(revealed))
    .map(({ event, fold }) => (fold ? `[${describeFold(fold.events)}]` : event.type))
    .join(' ');
}

test.each([
  ['prompt read shell search reply', 'prompt read shell search reply'],
  ['read reasoning read shell shell', 'read [3 more tool calls: 1 read, 2 runs · 1 thought]'],
  ['read read edit read shell! read', 'read read edit read shell read'],
  ['context context reasoning prompt reasoning', '[1 thought, 2 pieces of context] prompt reasoning'],
  ['read read read~ read~', 'read read read read'],
])('%s folds to %s', (sketch, expected) => {
  expect(drawn(sketch)).toBe(expected);
});

test('a call that was opened stays in sight when its run grows long enough to fold', () => {
  expect(drawn('read shell read read', [1])).toBe('read [3 more tool calls: 2 reads, 1 run] shell read read');
});

test('a folded event is found at its fold', () => {
  const list = rowListOf(foldedRows(eventsOf('read read read read reply'), new Set()));
  expect([0, 1, 2, 3, 4].map((seq) => list.indexOf(rowIdOf(seq)))).toEqual([0, 1, 1, 1, 2]);
});

test('storage counts every copy', () => {
  expect([[1], [1, 1], [1, 3]].map((all) => describeStorage(all.map((copies) => ({ copies }))))).toEqual([
    '1 event, stored once',
    '2 events, each stored once',
    '2 events, stored 4 times',
  ]);
});

test('an unknown time sorts last in both directions', () => {
  const events = [5, null, 9].map((at, seq) => ({ seq, at }));
  const order = (desc) => sortEvents(events, { id: 'at', desc }).map(({ at }) => at);
  expect([order(false), order(true)]).toEqual([
    [5, 9, null],
    [9, 5, null],
  ]);
});
