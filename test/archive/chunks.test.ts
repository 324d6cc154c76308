import { createHash, randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { chunksOf } from '../../main/archive/chunker.ts';

async function chunks(...pieces) {
  const all = [];
  for await (const chunk of chunksOf(pieces)) all.push(chunk.toString('latin1'));
  return all;
}

test('an insertion changes the chunks around it and no others', async () => {
  const bytes = randomBytes(4_000_000);
  const before = await chunks(bytes);
  const after = await chunks(bytes.subarray(0, 1000), Buffer.from('new'), bytes.subarray(1000));
  expect(before.join('') === bytes.toString('latin1')).toBe(true);
  expect(before.length).toBeGreaterThan(10);
  expect(after.filter((chunk) => !before.includes(chunk)).length).toBeLessThan(3);
});

test.each([1_600_000, 106_314, 106_300, 65_536, 1001])(
  'cuts fall where released archives have them, when bytes arrive %i at a time',
  async (size) => {
    const noise = createHash('shake256', { outputLength: 700_000 }).update('cuts').digest();
    const bytes = Buffer.concat([noise, Buffer.alloc(900_000, 'a')]);
    const pieces = Array.from({ length: bytes.length / size + 2 }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    const lengths = (await chunks(...pieces)).map(({ length }) => length);
    expect(lengths).toEqual([106_314, 135_109, 71_153, 110_621, 186_309, 524_288, 466_206]);
  },
);

test('a log is cut into larger chunks, which an append leaves as they are but for the last', async () => {
  const bytes = createHash('shake256', { outputLength: 3_000_000 }).update('log').digest();
  const lengths = async (end) => {
    const all = [];
    for await (const { length } of chunksOf([bytes.subarray(0, end)], 'log')) all.push(length);
    return all.slice(0, -1);
  };
  const [before, after] = [await lengths(2_000_000), await lengths(3_000_000)];
  expect(before.length).toBeGreaterThan(3);
  expect(after.slice(0, before.length)).toEqual(before);
  expect(Math.min(...after)).toBeGreaterThan(256 * 1024);
});
