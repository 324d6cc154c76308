import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Scanner } from '../../main/stores/scanner.ts';
import { put, scratch } from '../support/scratch.ts';

test('a changed file is read with the last result at hand', () => {
  const path = put(join(scratch(), 'store.db'), 'a');
  const scanner = new Scanner();
  const count = () => scanner.remember(path, 'count', (previous = 0) => previous + 1);
  expect([count(), count()]).toEqual([1, 1]);
  put(path, 'ab');
  expect(count()).toBe(2);
});

test('a stamp follows the -wal file, but not the empty one that a reader leaves', () => {
  const path = put(join(scratch(), 'store.db'), 'a');
  utimesSync(path, 5, 5);
  put(`${path}-wal`, '');
  expect(new Scanner().fileStamp(path)).toEqual({ stamp: '1:5000:', modifiedAt: 5000 });
  utimesSync(put(`${path}-wal`, 'row'), 9, 9);
  expect(new Scanner().fileStamp(path)).toEqual({ stamp: '1:5000:3:9000', modifiedAt: 9000 });
});
