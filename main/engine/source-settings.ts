import { statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { HARNESSES, harnessNamed } from '../harnesses/registry.ts';
import { adoptFile } from '../index/discovery.ts';
import { Scanner } from '../stores/scanner.ts';
import { changeSettings } from '../user/settings.ts';
import type { Locations } from './context.ts';

/** Adds a home, a folder of sessions or one file to what is read. Returns its full path. */
export function addPath({ home, dataDir }: Locations, typed: string): string {
  const expanded = /^~($|[\\/])/.test(typed) ? join(home, typed.slice(1)) : typed;
  if (!isAbsolute(expanded)) throw new UserError(`"${typed}" is not a full path.`);
  const path = resolve(expanded);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${path} does not exist.`);
  if (!stats.isDirectory() && !HARNESSES.some((harness) => adoptFile(harness, path, new Scanner()).length > 0)) {
    throw new UserError(`${path} is not a session of any harness that Carryover reads.`);
  }
  changeSettings(dataDir, ({ addedPaths }) => ({ addedPaths: [...new Set([...addedPaths, path])] }));
  return path;
}

export function removePath({ dataDir }: Locations, path: string): void {
  changeSettings(dataDir, ({ addedPaths }) => {
    if (!addedPaths.includes(path)) throw new UserError(`${path} is not among the added folders and files.`);
    return { addedPaths: addedPaths.filter((added) => added !== path) };
  });
}

export function switchHarness({ dataDir }: Locations, name: string, enabled: boolean): void {
  const { id } = harnessNamed(name);
  changeSettings(dataDir, ({ disabledHarnesses }) => ({
    disabledHarnesses: [...disabledHarnesses.filter((other) => other !== id), ...(enabled ? [] : [id])],
  }));
}
