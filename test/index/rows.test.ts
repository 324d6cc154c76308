import { expect, test } from 'vitest';
import { rowWriter } from '../../main/index/write/rows.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';

const write = rowWriter('things', 'n, name', 'batch');
const named = (name, from, to) => Array.from({ length: to - from }, (_, at) => [from + at, name]);

function things() {
  const db = openDatabase(':memory:');
  db.exec('CREATE TABLE things (n INTEGER PRIMARY KEY, name TEXT NOT NULL, batch INTEGER NOT NULL)');
  return db;
}

test('a row takes the place of an earlier one, also among many that are new', () => {
  const db = things();
  write(db, named('old', 0, 70), { batch: 1 });
  write(db, named('new', 69, 140), { batch: 2 });
  expect(db.prepare('SELECT name, batch, count(*) FROM things GROUP BY 1, 2 ORDER BY 2').raw().all()).toEqual([
    ['old', 1, 69],
    ['new', 2, 71],
  ]);
});

test('a row that the table refuses is an error, and is not passed over', () => {
  const rows = named('fine', 0, 64).with(5, [5, null]);
  expect(() => write(things(), rows, { batch: 1 })).toThrow('NOT NULL');
});
