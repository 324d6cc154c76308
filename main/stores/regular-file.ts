import { readFileSync, statSync } from 'node:fs';

/** For a path that no scanner has looked at. Opening a named pipe would wait for a writer, for ever. */
export function readRegularFile(path: string): Buffer {
  if (!statSync(path).isFile()) throw new Error('it is not a regular file');
  return readFileSync(path);
}
