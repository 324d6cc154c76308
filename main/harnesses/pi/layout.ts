/** How the family's files are named, and how to tell whose a file is. */
import { join } from 'node:path';
import { asObject, asString, parseJson } from '../../../shared/json.ts';

const SESSION_FILE = /(?:^|[\\/])\d{4}-\d\d-\d\dT[\d-]+Z_([^\\/]+)\.jsonl(?:\.gz)?$/;
const OPENCLAW_MARK = /"__openclaw":|"customType":\s*"(?:model-snapshot"|openclaw\.)/;
const OPENCLAW_FOLDER = /[\\/]\.(?:openclaw|clawdbot)\b/;
const FIRST_OPENCLAW_VERSION = 4;

/** The id in the name of a session's file. The path can be from any system. */
export function sessionIdIn(path: string): string | undefined {
  return SESSION_FILE.exec(path)?.[1];
}

export function sessionFileName(id: string, startedAt: number): string {
  return `${new Date(startedAt).toISOString().replace(/[:.]/g, '-')}_${id}.jsonl`;
}

export function projectFolderName(cwd: string): string {
  return `--${cwd.replace(/^[\\/]/, '').replace(/[\\/:]/g, '-')}--`;
}

export function expandHome(path: string, home: string): string {
  return /^~(?:[\\/]|$)/.test(path) ? join(home, path.slice(1)) : path;
}

export interface Identity {
  readonly harness: 'pi' | 'omp' | 'openclaw';
  readonly id: string;
}

/** From a file's first lines. Undefined when it is no session of this family. */
export function identify(path: string, head: string): Identity | undefined {
  const records = head
    .trimStart()
    .split(/\n\s*/, 6)
    .map((line) => asObject(parseJson(line)));
  const hasTitleSlot = records[0]?.type === 'title';
  const header = records[hasTitleSlot ? 1 : 0];
  const id = asString(header?.id);
  if (header?.type !== 'session' || !id || !asString(header.timestamp)) return undefined;
  const isOmp = records.some(({ type, model }) => type === 'session_init' || (type === 'model_change' && model));
  if (hasTitleSlot || isOmp) return { harness: 'omp', id };
  const isOpenClaw =
    sessionIdIn(path) === undefined &&
    (header.version === FIRST_OPENCLAW_VERSION ||
      OPENCLAW_MARK.test(head) ||
      /\.jsonl\.(?:reset|deleted)\./.test(path) ||
      OPENCLAW_FOLDER.test(`${path} ${asString(header.cwd)}`));
  return { harness: isOpenClaw ? 'openclaw' : 'pi', id };
}
