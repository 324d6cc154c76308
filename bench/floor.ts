import { createReadStream } from 'node:fs';
import { LineSplitter } from '../main/stores/lines.ts';
import { parseJson } from '../shared/json.ts';
import { timed } from './result.ts';

const CHUNK_BYTES = 4 * 1024 * 1024;

/** The milliseconds in which one thread streams these files and parses each line. */
export function measureFloor(paths: readonly string[]): Promise<number> {
  return timed(async () => {
    for (const path of paths) {
      const splitter = new LineSplitter();
      for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
        for (const { text } of splitter.push(chunk)) parseJson(text);
      }
    }
  });
}
