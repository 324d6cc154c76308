import { createHash } from 'node:crypto';

export function hashOfProject(path: string): string {
  return createHash('sha256').update(path).digest('hex');
}

/** The folder above a file that has this hash. Old releases store the project's path in no other way. */
export function projectAbove(file: string, hash: string): string | undefined {
  const folders = [...file.slice(0, 4096).matchAll(/[\\/]/g)].map(({ index }) => file.slice(0, index));
  return [...folders, file].find((folder) => hashOfProject(folder) === hash);
}
