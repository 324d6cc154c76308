/** For damage that SQLite cannot see, as within a blob. It has SQLite's code, so that it is mended in the same way. */
export function damagedIndex(fault: string, cause?: unknown): Error {
  return Object.assign(new Error(`index.db is damaged: ${fault}`, { cause }), { code: 'SQLITE_CORRUPT' });
}
