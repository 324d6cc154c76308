import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

const CHECKSUM_BYTES = 4;

/**
 * Runs a CommonJS bundle, which the build has wrapped in a function, and returns its exports. Compiling is half of a
 * short command's time, so what a run that ends well has compiled is kept in `cacheFile` for the next.
 */
export function loadBundle<Exports>(bundle: URL, cacheFile: string | undefined): Exports {
  const source = readFileSync(bundle);
  const ofSource = crc32(source);
  const cachedData = cacheFile === undefined ? undefined : readCache(cacheFile, ofSource);
  const script = new Script(source.toString(), { filename: fileURLToPath(bundle), cachedData });
  if (cacheFile !== undefined && (!cachedData || script.cachedDataRejected)) {
    process.once('exit', (status) => status === 0 && writeCache(cacheFile, script, ofSource));
  }
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, createRequire(bundle), bundle.href);
  return module.exports;
}

/** V8 checks its own version and the source's length. It would run damaged data, or that of another source. */
function readCache(path: string, ofSource: number): Buffer | undefined {
  try {
    const stored = readFileSync(path);
    const data = stored.subarray(CHECKSUM_BYTES);
    return stored.readUInt32LE() === crc32(data, ofSource) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Without a cache the next run is only slower, so a missing data folder or a full disk is no fault. */
function writeCache(path: string, script: Script, ofSource: number): void {
  try {
    if (!existsSync(dirname(path))) mkdirSync(dirname(path), { mode: 0o700 });
    const [checksum, data] = [Buffer.alloc(CHECKSUM_BYTES), script.createCachedData()];
    checksum.writeUInt32LE(crc32(data, ofSource));
    // A reader that meets it half written finds the checksum wrong.
    writeFileSync(path, Buffer.concat([checksum, data]), { mode: 0o600 });
  } catch {}
}
