import { crc32 } from 'node:zlib';

const CHECKSUM_BYTES = 4;

/** For damage that SQLite cannot see, as within a blob. It has SQLite's code, so that it is mended in the same way. */
export function damagedIndex(fault: string, cause?: unknown): Error {
  return Object.assign(new Error(`index.db is damaged: ${fault}`, { cause }), { code: 'SQLITE_CORRUPT' });
}

/** A blob as it is stored. Neither SQLite nor Brotli has a checksum, so a flipped bit would pass for other words. */
export function sealed(bytes: Buffer): Buffer {
  const blob = Buffer.concat([bytes], bytes.length + CHECKSUM_BYTES);
  blob.writeUInt32LE(crc32(bytes), bytes.length);
  return blob;
}

export function unsealed(blob: Buffer): Buffer {
  const bytes = blob.subarray(0, -CHECKSUM_BYTES);
  if (bytes.length > 0 && crc32(bytes) === blob.readUInt32LE(bytes.length)) return bytes;
  throw damagedIndex('a checksum does not fit');
}
