import { constants, createGunzip, type Gunzip } from 'node:zlib';
import { codeOf, messageOf } from '../../shared/errors.ts';
import { withinExpansionLimit } from './expansion.ts';

/** Decompresses with bounded memory. A file that is cut short gives what it has, and any damage is reported. */
export function gunzip(bytes: Buffer, report: (message: string) => void): AsyncGenerator<Buffer> {
  return withinExpansionLimit(inflate(bytes, report), bytes.length, report);
}

async function* inflate(bytes: Buffer, report: (message: string) => void): AsyncGenerator<Buffer> {
  const open = (finishFlush: number): Gunzip => createGunzip({ chunkSize: 256 * 1024, finishFlush }).end(bytes);
  let given = 0;
  try {
    for await (const chunk of open(constants.Z_FINISH)) {
      given += chunk.length;
      yield chunk;
    }
  } catch (error) {
    report(`The compressed file is damaged or cut short: ${messageOf(error)}`);
    if (codeOf(error) !== 'Z_BUF_ERROR') return;
    // A stream that fails discards what it still buffers. One that does not insist on a proper end gives that too.
    for await (const chunk of open(constants.Z_SYNC_FLUSH)) {
      if (given < chunk.length) yield chunk.subarray(given);
      given = Math.max(0, given - chunk.length);
    }
  }
}
