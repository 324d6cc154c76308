import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isProjectNamed } from '../../shared/session-filter.ts';
import type { Context } from '../engine/context.ts';
import { createProjectFinder } from '../index/projects.ts';
import { knownProjects } from '../index/query/sessions.ts';
import { withoutLastSlash } from '../stores/paths.ts';

const LOOKS_LIKE_A_PATH = /[\\/]|^\.\.?$/;

/** What `--project` means by a path as a shell gives it: `.`, one with a slash at its end, or a folder in a project. */
export function projectNamed({ index, locations }: Context, typed: string | undefined): string | undefined {
  if (typed === undefined || !LOOKS_LIKE_A_PATH.test(typed)) return typed;
  const known = knownProjects(index);
  const [bare, folder] = [withoutLastSlash(typed), resolve(typed)];
  const isKnown = (name: string): boolean => known.some((path) => isProjectNamed(path, name));
  return (
    [typed, bare, folder, createProjectFinder(locations.home)(folder)].find(isKnown) ??
    (existsSync(folder) ? folder : typed)
  );
}
