import { join } from 'node:path';
import { Scanner } from '../../stores/scanner.ts';
import { appDataFolders } from '../common/app-folders.ts';
import type { Place } from '../harness.ts';

export const EXTENSION = 'saoudrizwan.claude-dev';
export const SESSION_ID = /^\d{13}_\w+$/;
export const TASK_HISTORY = join('state', 'taskHistory.json');

const OTHER_EDITORS = [
  'Code - Insiders',
  'Code - OSS',
  'VSCodium',
  'Cursor',
  'Windsurf',
  'Antigravity',
  'Kiro',
  'Positron',
  'Trae',
];
const REMOTE_SERVERS = [
  '.vscode-server',
  '.vscode-server-insiders',
  '.vscodium-server',
  '.cursor-server',
  '.windsurf-server',
];

export function roots(place: Place, scanner: Scanner): string[] {
  const { home, env } = place;
  const storageIn = (folder: string): string => join(folder, 'User', 'globalStorage', EXTENSION);
  // Each root is polled, so those of rarer editors count only once they exist.
  const rarer = [
    ...OTHER_EDITORS.flatMap((editor) => appDataFolders(place, editor)),
    ...REMOTE_SERVERS.map((server) => join(home, server, 'data')),
    join(home, '.local', 'share', 'code-server'),
  ];
  const all = [
    env.CLINE_DATA_DIR,
    env.CLINE_DIR && join(env.CLINE_DIR, 'data'),
    join(home, '.cline', 'data'),
    env.CLINE_SESSION_DATA_DIR,
    ...appDataFolders(place, 'Code').map(storageIn),
    ...rarer.map(storageIn).filter((root) => scanner.stat(root)),
  ];
  return [...new Set(all.flatMap((root) => root || []))];
}

/** A root holds `sessions/`, or is that folder under another name. */
export function watched(root: string): string[] {
  if (new Scanner().list(root).folders.some((name) => SESSION_ID.test(name))) return [root];
  return ['sessions', 'tasks', TASK_HISTORY].map((name) => join(root, name));
}
