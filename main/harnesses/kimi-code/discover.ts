import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asObject, asString, parseJson } from '../../../shared/json.ts';
import { withoutByteOrderMark } from '../../stores/lines.ts';
import { nameWithin } from '../../stores/paths.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Part, Source } from '../../stores/source.ts';

export const INDEX_PART = 'session_index.jsonl';
export const MAIN_AGENT = 'main';

const LOG = /^agents\/([^/]+)\/wire\.jsonl$/;
const BUCKET = /^w[dm]_/;
const SESSION_DEPTH = 5;

/** The agent whose log a part is. A log that was sent on its own stands for the main agent. */
export function agentOf(part: string): string {
  return /(?:^|\/)agents\/([^/]+)\/wire\.jsonl$/.exec(part)?.[1] ?? MAIN_AGENT;
}

export function discoverSessions(root: string, scanner: Scanner): Source[] {
  const buckets = scanner.list(join(root, 'sessions')).folders.filter((name) => BUCKET.test(name));
  if (buckets.length === 0) return [];
  const indexPath = join(root, INDEX_PART);
  const entries = scanner.linesByOwner(indexPath, (entry) => asString(asObject(entry).sessionId));
  const workspaces = workspacesOf(root, scanner);
  const workDirs = workDirsIn(indexPath, scanner);
  return buckets.flatMap((bucket) => {
    const folder = join(root, 'sessions', bucket);
    const ids = scanner.list(folder).folders.filter((name) => !name.startsWith('.'));
    return ids.flatMap((id) => {
      const picks = entries.get(id);
      const listed: Part[] = picks ? [{ name: INDEX_PART, path: indexPath, format: 'excerpt', picks }] : [];
      const workspace = workDirs.get(id) ?? asString(workspaces[bucket]);
      return sourceOf(root, join(folder, id), scanner).map((source) => ({
        ...source,
        parts: [...source.parts, ...listed],
        hints: { ...source.hints, ...(workspace && { workspace }) },
      }));
    });
  });
}

export function adoptLog(path: string, head: string, scanner: Scanner): Source[] {
  const header = asObject(parseJson(head.split('\n', 1)[0]));
  const isLog = header.type === 'metadata' && 'protocol_version' in header && 'created_at' in header;
  if (!isLog || !path.endsWith('.jsonl')) return [];
  const folder = dirname(dirname(dirname(path)));
  if (LOG.test(nameWithin(folder, path))) return sourceOf(dirname(folder), folder, scanner);
  const parts = scanner.file({ name: basename(path), path, format: 'jsonl' });
  return [{ key: path, parts, hints: { name: `log ${String(header.created_at)}` } }];
}

/** By session. Nothing else names the folder of one from 0.10, so it is a hint too, which outlasts the file. */
function workDirsIn(indexPath: string, scanner: Scanner): Map<string, string> {
  const read = (): [string, string][] =>
    withoutByteOrderMark(readFileSync(indexPath, 'utf8'))
      .split('\n')
      .flatMap((line) => {
        const { sessionId, workDir } = asObject(parseJson(line));
        return typeof sessionId === 'string' && typeof workDir === 'string' ? [[sessionId, workDir]] : [];
      });
  return new Map(scanner.remember(indexPath, 'kimi-work-dirs', read));
}

function workspacesOf(root: string, scanner: Scanner): Readonly<Record<string, unknown>> {
  const path = join(root, 'workspaces.json');
  const read = (): Record<string, unknown> => {
    const workspaces = Object.entries(asObject(asObject(parseJson(readFileSync(path, 'utf8'))).workspaces));
    return Object.fromEntries(workspaces.map(([bucket, workspace]) => [bucket, asObject(workspace).root]));
  };
  return scanner.remember(path, 'kimi-workspaces', read) ?? {};
}

function sourceOf(root: string, folder: string, scanner: Scanner): Source[] {
  const logs: FilePart[] = [];
  const others: FilePart[] = [];
  for (const path of scanner.walk(folder, SESSION_DEPTH)) {
    const [inSession, name] = [nameWithin(folder, path), nameWithin(root, path)];
    if (/\.(lock|tmp)$/.test(name)) continue;
    if (inSession === 'state.json') others.unshift(...scanner.file({ name, path, format: 'json', replayable: true }));
    else if (!LOG.test(inSession)) others.push(...scanner.file({ name, path, format: 'opaque' }));
    else logs[agentOf(name) === MAIN_AGENT ? 'unshift' : 'push'](...scanner.file({ name, path, format: 'jsonl' }));
  }
  const [first] = logs;
  // Only `state.json` has the title, and says what a fork was made from.
  const rank = others[0]?.format === 'json' ? undefined : -1;
  return first ? [{ key: first.path, parts: [...logs, ...others], rank, hints: { sessionId: basename(folder) } }] : [];
}
