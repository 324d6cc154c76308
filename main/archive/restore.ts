import { createHash } from 'node:crypto';
import { constants, copyFileSync, linkSync, lstatSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Restored } from '../../shared/archive.ts';
import { codeOf, UserError } from '../../shared/errors.ts';
import { fileBytes, type PartAccess } from '../stores/access.ts';
import { isInside } from '../stores/paths.ts';
import { type FilePart, isFilePart, type Source } from '../stores/source.ts';
import { ensurePrivateFolder } from '../user/data-folder.ts';

type Stream = Iterable<Buffer> | AsyncIterable<Buffer>;

async function digestOf(stream: Stream): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of stream) hash.update(chunk);
  return hash.digest('hex');
}

async function stateOf(part: FilePart, access: PartAccess): Promise<'missing' | 'same' | 'different'> {
  const stats = lstatSync(part.path, { throwIfNoEntry: false });
  if (!stats) return 'missing';
  if (!stats.isFile() || stats.size !== part.size) return 'different';
  const theirs = await digestOf(fileBytes(part.path, 0, part.size));
  return theirs === (await digestOf(access.bytes(part, 0, part.size))) ? 'same' : 'different';
}

function describeObstacle(path: string): string {
  const stats = lstatSync(path);
  return stats.isFile() && stats.size === 0
    ? `${path} is empty, but is never overwritten. Remove it first, then restore again.`
    : `${path} exists with other content, and is never overwritten. Move it away first, then restore again.`;
}

/** The file appears whole or not at all, and never in the place of another. Its time is now, which a clean-up goes by. */
async function place(part: FilePart, access: PartAccess): Promise<void> {
  ensurePrivateFolder(dirname(part.path));
  const draft = join(dirname(part.path), `.carryover-${process.pid}-${Date.now()}.tmp`);
  try {
    await writeFile(draft, access.bytes(part, 0, part.size), { flag: 'wx', mode: 0o600, flush: true });
    try {
      linkSync(draft, part.path);
    } catch (error) {
      if (codeOf(error) === 'EEXIST') throw error;
      // Some file systems have no hard links.
      copyFileSync(draft, part.path, constants.COPYFILE_EXCL);
    }
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Puts a source's own files back. Its lines of files that sessions share are left out. */
export async function restoreFiles(source: Source, access: PartAccess, roots: readonly string[]): Promise<Restored> {
  const files = source.parts.filter(isFilePart);
  const stray = files.find(({ path }) => !roots.some((root) => isInside(root, path)));
  if (stray)
    throw new UserError(
      `${stray.path} is outside the harness's folder (${roots.join(', ')}), so nothing was written. The session can still be exported.`,
    );
  const states = await Promise.all(files.map((part) => stateOf(part, access)));
  if (files[0] && states[0] === 'different') throw new UserError(describeObstacle(files[0].path));
  const missing = files.filter((_, at) => states[at] === 'missing');
  // The main file last, so that the harness never finds it without its side files.
  for (const part of missing.toReversed()) await place(part, access);
  const paths = (parts: FilePart[]): string[] => parts.map(({ path }) => path);
  return { written: paths(missing), skipped: paths(files.filter((_, at) => states[at] === 'different')) };
}
