import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { fileBytes } from '../../stores/access.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';
import { foldersHolding } from './search.ts';

export const HISTORY_FILE = '.aider.chat.history.md';
export const INPUT_FILE = '.aider.input.history';
const CONFIG_FILE = '.aider.conf.yml';

const OPENING = /^\s*# aider chat started at /;
const HISTORY_SETTING = /^chat-history-file:[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|(\S.*?))[ \t]*(?: #.*)?$/m;

/** A home or an added folder is searched. Of a project that another session names, only its top is looked at. */
export function discoverHistories(root: string, scanner: Scanner, place: Place): Source[] {
  const isHome = root === resolve(place.home);
  const projects = isHome ? foldersHolding(root, [HISTORY_FILE, INPUT_FILE], scanner) : [root];
  const everywhere = [place.env.AIDER_CHAT_HISTORY_FILE, configuredIn(place.home, scanner)];
  const relative = everywhere.filter((path) => path && !isAbsolute(path));
  const inProjects = projects.flatMap((project) => [
    ...sourceOf(join(project, HISTORY_FILE), project, scanner),
    ...[configuredIn(project, scanner), ...relative].flatMap((path) => movedHistory(path, project, scanner)),
  ]);
  return isHome ? [...inProjects, ...everywhere.flatMap((path) => movedHistory(path, root, scanner))] : inProjects;
}

export function adoptHistory(path: string, head: string, scanner: Scanner): Source[] {
  if (basename(path) === HISTORY_FILE) return sourceOf(path, dirname(path), scanner);
  return OPENING.test(head) ? sourceOf(path, undefined, scanner) : [];
}

/** The file can hold API keys, so nothing but this one setting is remembered. */
function configuredIn(folder: string, scanner: Scanner): string | undefined {
  const path = join(folder, CONFIG_FILE);
  const read = (): string | null => HISTORY_SETTING.exec(readFileSync(path, 'utf8'))?.slice(1).find(Boolean) ?? null;
  return scanner.remember(path, 'aider-history-setting', read) ?? undefined;
}

/** A setting can come with a cloned repository: it may not send us to another host, or to any other kind of file. */
function movedHistory(setting: string | undefined, project: string, scanner: Scanner): Source[] {
  if (!setting || /^[\\/]{2}/.test(setting)) return [];
  const path = resolve(project, setting);
  const isHistory = (): boolean => OPENING.test(Buffer.concat([...fileBytes(path, 0, 256)]).toString());
  if (!scanner.remember(path, 'aider-opening', isHistory)) return [];
  // Runs of any project can write to an absolute path.
  return sourceOf(path, isAbsolute(setting) ? undefined : project, scanner);
}

function sourceOf(path: string, project: string | undefined, scanner: Scanner): Source[] {
  const history = scanner.file({ name: basename(path), path, format: 'lines' });
  if (history.length === 0) return [];
  const typed = project ? scanner.file({ name: INPUT_FILE, path: join(project, INPUT_FILE), format: 'lines' }) : [];
  return [{ key: realpathSync(path), parts: [...history, ...typed], hints: project ? { project } : {} }];
}
