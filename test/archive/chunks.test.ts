import { createHash, randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { chunksOf } from '../../main/archive/chunker.ts';

async function chunks(...pieces) {
  const all = [];
  for await (const chunk of chunksOf(pieces)) all.push(chunk.toString('latin1'));
  return all;
}

test('an insertion changes the chunks around it and no others', async () => {
  const bytes = randomBytes(8_000_000);
  const before = await chunks(bytes);
  const after = await chunks(bytes.subarray(0, 1000), Buffer.from('new'), bytes.subarray(1000));
  expect(before.join('') === bytes.toString('latin1')).toBe(true);
  expect(before.length).toBeGreaterThan(10);
  expect(after.filter((chunk) => !before.includes(chunk)).length).toBeLessThan(3);
});

test.each([1_600_000, 269_033, 269_020, 262_144, 1001])(
  'cuts fall in the same places, so that copies share chunks, when bytes arrive %i at a time',
  async (size) => {
    const noise = createHash('shake256', { outputLength: 700_000 }).update('cuts').digest();
    const bytes = Buffer.concat([noise, Buffer.alloc(900_000, 'a')]);
    const pieces = Array.from({ length: bytes.length / size + 2 }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    const lengths = (await chunks(...pieces)).map(({ length }) => length);
    expect(lengths).toEqual([269_033, 340_473, 524_288, 466_206]);
  },
);
