import { closeSync, openSync, readSync } from 'node:fs';
import { LineSplitter } from '../main/stores/lines.ts';
import { parseJson } from '../shared/json.ts';

const CHUNK_BYTES = 4 * 1024 * 1024;

/** The milliseconds in which one thread reads these files and parses each line. */
export function measureFloor(paths: readonly string[]): number {
  const start = performance.now();
  for (const path of paths) {
    const file = openSync(path, 'r');
    const splitter = new LineSplitter();
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(file, chunk);
      if (length === 0) break;
      for (const { text } of splitter.push(chunk.subarray(0, length))) parseJson(text);
    }
    closeSync(file);
  }
  return performance.now() - start;
}
