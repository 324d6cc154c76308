import { createHash } from 'node:crypto';
import { join } from 'node:path';
import zstd from '@mongodb-js/zstd';
import { describe, expect, test } from 'vitest';
import { collect } from '../../main/stores/access.ts';
import { matchesIn, peek } from '../../main/stores/peek.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { unzstd, unzstdWhole } from '../../main/stores/zstd.ts';
import { put, scratch } from '../support/scratch.ts';

const BLOCK = 128 * 1024;
const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];

const lines = (count, tag) => Array.from({ length: count }, (_, at) => `{"${tag}":${at * at}}\n`).join('');
const frameOf = (text) => zstd.compress(Buffer.from(text));
const framesOf = (texts) => Promise.all(texts.map(frameOf));
const digest = (bytes) => createHash('sha1').update(bytes).digest('hex');

/** A frame of blocks that each repeat one byte, four bytes for 128 KiB. */
function runLengthFrame(blocks, windowLog = 17) {
  const block = (isLast) => Buffer.from([2 | Number(isLast), 0, BLOCK >> 13, 0x61]);
  const body = Array.from({ length: blocks }, (_, at) => block(at === blocks - 1));
  return Buffer.concat([Buffer.from([...MAGIC, 0, (windowLog - 10) << 3]), ...body]);
}

/** As a streaming writer frames "a": no stated size, and the low half of its XXH64 at the end. */
const CHECKSUMMED = Buffer.from([...MAGIC, 0x04, 0x58, 0x09, 0, 0, 0x61, 0x5b, 0x6e, 0x8c, 0xa9]);

async function read(bytes) {
  const problems = [];
  return { text: String(await collect(unzstd(bytes, (message) => problems.push(message)))), problems };
}

test('a thousand frames, with a skippable one among them, give all their text in order', async () => {
  const texts = Array.from({ length: 1000 }, (_, at) => lines(3, `frame ${at}`));
  const skippable = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 0xff, 0xff]);
  const frames = (await framesOf(texts)).toSpliced(500, 0, skippable);
  expect(await read(Buffer.concat(frames))).toEqual({ text: texts.join(''), problems: [] });
});

describe('a torn frame', () => {
  test('cut at any byte, the frames before it are whole and the cut is reported', async () => {
    const texts = ['first', 'second', 'third'].map((tag) => lines(20, tag));
    const frames = await framesOf(texts);
    for (const [index, frame] of frames.entries()) {
      const before = Buffer.concat(frames.slice(0, index));
      for (let length = 0; length < frame.length; length++) {
        expect(await read(Buffer.concat([before, frame.subarray(0, length)]))).toEqual({
          text: texts.slice(0, index).join(''),
          problems: length === 0 ? [] : [`The compressed frame at byte ${before.length} is cut short`],
        });
      }
    }
  });

  test('cut in its checksum, it gives all its text however short that is', async () => {
    expect(await read(CHECKSUMMED)).toEqual({ text: 'a', problems: [] });
    for (const missing of [1, 2, 3, 4]) {
      expect(await read(CHECKSUMMED.subarray(0, -missing))).toEqual({
        text: 'a',
        problems: ['The compressed frame at byte 0 is cut short'],
      });
    }
  });

  test('it gives its whole blocks', async () => {
    const text = lines(20_000, 'long');
    const { text: got, problems } = await read((await frameOf(text)).subarray(0, -1));
    expect(digest(got)).toBe(digest(text.slice(0, Math.floor(text.length / BLOCK) * BLOCK)));
    expect(problems).toEqual(['The compressed frame at byte 0 is cut short']);
  });
});

describe('a damaged frame', () => {
  test('a wrong checksum is reported', async () => {
    const damaged = Buffer.from(CHECKSUMMED).fill(0x62, 9, 10);
    expect(await read(Buffer.concat([CHECKSUMMED, damaged, CHECKSUMMED]))).toEqual({
      text: 'aa',
      problems: [expect.stringMatching(/^The compressed frame at byte 14 is damaged: .*checksum/)],
    });
  });

  test('whichever of its bytes is wrong, the frames around it are whole', async () => {
    const texts = ['first', 'second', 'third', 'fourth'].map((tag) => lines(20, tag));
    const frames = await framesOf(texts);
    for (let at = 0; at < frames[1].length; at++) {
      for (const flip of [0x01, 0x08, 0xff]) {
        const damaged = Buffer.from(frames[1]);
        damaged[at] ^= flip;
        const { text } = await read(Buffer.concat(frames.with(1, damaged)));
        expect([at, flip, text.startsWith(texts[0]), text.endsWith(texts[2] + texts[3])]).toEqual([
          at,
          flip,
          true,
          true,
        ]);
      }
    }
  });

  test('bytes that are no frame are named, and a single value refuses them', async () => {
    const bytes = Buffer.concat([CHECKSUMMED, Buffer.alloc(100), CHECKSUMMED]);
    expect(await read(bytes)).toEqual({ text: 'aa', problems: ['Bytes 14 to 114 are not Zstandard data'] });
    await expect(unzstdWhole(bytes)).rejects.toThrow('Bytes 14 to 114 are not Zstandard data');
  });
});

describe('size', () => {
  test('a frame too large for the native decoder comes in blocks, and exactly', async () => {
    const text = Buffer.from(lines(9000, 'large').repeat(210));
    const [hash, sizes] = [createHash('sha1'), []];
    for await (const chunk of unzstd(await frameOf(text), (message) => expect.fail(message))) {
      hash.update(chunk);
      sizes.push(chunk.length);
    }
    expect(text.length).toBeGreaterThan(32 * 1024 * 1024);
    expect([hash.digest('hex'), Math.max(...sizes)]).toEqual([digest(text), BLOCK]);
  });

  test('a bomb of 4 GB is stopped at the limit', async () => {
    const problems = [];
    let produced = 0;
    for await (const chunk of unzstd(runLengthFrame(32_768), (message) => problems.push(message))) {
      produced += chunk.length;
    }
    expect({ produced, problems }).toEqual({
      produced: 256 * 1024 * 1024,
      problems: ['Expands to more than 256 MB, 1000 times its size or more'],
    });
  });

  test('a frame that asks for a window of 2 GB is refused', async () => {
    expect(await read(runLengthFrame(300, 31))).toEqual({
      text: '',
      problems: ['The compressed frame at byte 0 is damaged: its window is over 256 MB'],
    });
  });
});

test('discovery can look into a compressed file, across blocks and past a torn end', async () => {
  const texts = ['head\n', `${'x'.repeat(BLOCK - 5)}[id:one] [id:two] [id:one]\n`, '[id:lost]\n'];
  const path = put(join(scratch(), 'log.zst'), Buffer.concat(await framesOf(texts)).subarray(0, -2));
  const [file] = new Scanner().file({ name: 'log.zst', path, format: 'jsonl', compression: 'zstd' });
  expect([peek(file, 7), matchesIn(file, /\[id:(\w+)\]/g)]).toEqual(['head\nxx', ['one', 'two']]);
});
