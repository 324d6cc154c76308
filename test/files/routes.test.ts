import { expect, test } from 'vitest';
import { sessionApi } from '../support/session-api.ts';

const PATH = '/work/atlas/big.txt';
const BIG = `first\n${`${'filler '.repeat(30)}\n`.repeat(1500)}`;
const STEPS = [
  { kind: 'prompt', text: 'Go' },
  { kind: 'read', path: 'big.txt', content: BIG },
  { kind: 'edit', path: 'big.txt', before: 'first', after: 'second' },
];

test('a large file is shown in part and saved whole', async () => {
  const { get, text } = await sessionApi(STEPS);
  const moment = `path=${PATH}&seq=2&side=after`;
  expect(await get(`files/version?${moment}`)).toMatchObject({ state: 'rebuilt', replayed: 1, isCut: true });
  expect(await text(`files/content?${moment}`)).toBe(BIG.replace('first', 'second'));
  expect(await get(`files/content?path=${PATH}&seq=0&side=after`)).toEqual({
    error: `Event 0 neither reads nor changes ${PATH}.`,
  });
});

test('the list follows a live session', async () => {
  const { get, write, refresh } = await sessionApi(STEPS.slice(0, 2));
  expect(await get('files')).toEqual([{ path: PATH, reads: 1, changes: 0, failures: 0 }]);
  await write([...STEPS, { kind: 'read', path: 'a.txt', content: 'a\n' }]);
  await refresh();
  expect(await get('files')).toEqual([
    { path: PATH, reads: 1, changes: 1, failures: 0 },
    { path: '/work/atlas/a.txt', reads: 1, changes: 0, failures: 0 },
  ]);
});
