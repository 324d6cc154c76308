import { basename, dirname, join } from 'node:path';
import { asObject, asString, asTime, type JsonObject, parseJson } from '../../../shared/json.ts';
import { nameWithin } from '../../stores/paths.ts';
import { matchesIn, peek } from '../../stores/peek.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Source } from '../../stores/source.ts';
import { attachmentName, type Child } from './layout.ts';

const LOG = /^session(?:\.v(\d+))?\.jsonl(\.zstd)?$/;
const PROJECT_FOLDER = /^(?:--.*--|_no-cwd)$/s;
const ATTACHMENT = /"attachmentId": ?"sha256:([0-9a-f]{64})"/g;
const HEAD_BYTES = 16 * 1024;

export function discover(root: string, scanner: Scanner): Source[] {
  const logs = [join(root, 'sessions'), root]
    .flatMap((base) =>
      scanner.list(base).folders.flatMap((name) => (PROJECT_FOLDER.test(name) ? join(base, name) : [])),
    )
    .flatMap((project) => scanner.list(project).folders.map((name) => join(project, name)))
    .flatMap((folder) => newestLog(root, folder, scanner));
  const children = childrenByParent(logs, scanner);
  const hasAttachments = scanner.stat(join(root, 'attachments')) !== undefined;
  return logs.map((log) => {
    const id = idOf(log);
    const images = hasAttachments ? attachmentsOf(root, log, scanner) : [];
    // The folder, so that the session keeps its source when an upgrade converts the log.
    return {
      key: dirname(log.path),
      parts: [log, ...images],
      hints: { id, children: JSON.stringify(children.get(id) ?? []) },
    };
  });
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  return logPart(dirname(path), path, scanner).flatMap((log) => {
    const idIn = (text: string): string | null => {
      const [header = {}] = recordsIn(text);
      const isOurs = header.type === 'session' && typeof header.version === 'number' && asTime(header.createdAt);
      return (isOurs && asString(header.id)) || null;
    };
    const id = log.compression ? scanner.remember(path, 'dsh-id', () => idIn(peek(log, HEAD_BYTES))) : idIn(head);
    // Found in its store as well, it has its images and subagents there.
    return id ? [{ key: path, parts: [log], rank: -1, hints: { id } }] : [];
  });
}

const idOf = (log: FilePart): string => basename(dirname(log.path));

function recordsIn(head: string): JsonObject[] {
  return head
    .trimStart()
    .split('\n')
    .map((line) => asObject(parseJson(line)));
}

function logPart(root: string, path: string, scanner: Scanner): FilePart[] {
  const name = nameWithin(root, path);
  return scanner.file({ name, path, format: 'jsonl', ...(path.endsWith('.zstd') && { compression: 'zstd' }) });
}

/** An upgrade writes a converted copy beside the old log, which then goes stale. */
function newestLog(root: string, folder: string, scanner: Scanner): FilePart[] {
  const versionOf = ({ path }: FilePart): number => Number(LOG.exec(basename(path))?.[1] ?? 0);
  return scanner
    .list(folder)
    .files.flatMap((name) => (LOG.test(name) ? logPart(root, join(folder, name), scanner) : []))
    .sort((a, b) => versionOf(b) - versionOf(a) || b.modifiedAt - a.modifiedAt)
    .slice(0, 1);
}

function childrenByParent(logs: readonly FilePart[], scanner: Scanner): Map<string, Child[]> {
  const children = new Map<string, Child[]>();
  // Only subagents have an id without this prefix, which saves opening the rest.
  for (const log of logs.filter((candidate) => !idOf(candidate).startsWith('session-'))) {
    const found = scanner.remember(log.path, 'dsh-child', () => childIn(peek(log, HEAD_BYTES)));
    if (found && !children.get(found.parent)?.push(found.child)) children.set(found.parent, [found.child]);
  }
  return children;
}

function childIn(head: string): { parent: string; child: Child } | null {
  const [header = {}, ...events] = recordsIn(head);
  const [id, parent, createdAt] = [asString(header.id), asString(header.parentSession), asTime(header.createdAt)];
  if (header.origin !== 'subagent' || !id || !parent || !createdAt) return null;
  const own = events.find(({ type, time }) => type === 'subagent/descriptor' && (asTime(time) ?? 0) >= createdAt);
  return { parent, child: { id, createdAt, label: asString(asObject(own?.data).label) } };
}

/** Sessions can share an image, but its name is its hash, so restoring one of them cannot harm another. */
function attachmentsOf(root: string, log: FilePart, scanner: Scanner): FilePart[] {
  const hashes = scanner.remember(log.path, 'dsh-attachments', () => matchesIn(log, ATTACHMENT)) ?? [];
  return hashes.map(attachmentName).flatMap((name) => scanner.file({ name, path: join(root, name), format: 'opaque' }));
}
