import { basename, dirname, join } from 'node:path';
import { asObject, asString } from '../../../shared/json.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Part, Source } from '../../stores/source.ts';
import { AGENT_META_SUFFIX, USAGE_PART } from './layout.ts';

/** Side files, such as `<id>.ledger.jsonl`, have more between the id and the extension. */
const TRANSCRIPT_NAME = /^(?!ledger\.|.*[-_]ledger\.)([\w-]+)\.jsonl$/;

export function discoverSessions(root: string, scanner: Scanner): Source[] {
  const projects = scanner.list(join(root, 'projects')).folders.map((name) => `projects/${name}`);
  const sessions = projects.flatMap((project) => sessionsIn(root, project, scanner));
  if (sessions.length === 0) return [];
  const path = join(root, USAGE_PART);
  const totals = scanner.linesByOwner(path, (line) => asString(asObject(line).sessionId));
  const todoFiles = new Set(scanner.list(join(root, 'todos')).files);
  return sessions.flatMap(({ id, files }) => {
    const picks = totals.get(id);
    const todos = todoFiles.has(`${id}.json`) ? fileAt(root, `todos/${id}.json`, 'opaque', scanner) : [];
    const total: Part[] = picks ? [{ name: USAGE_PART, path, format: 'excerpt', picks }] : [];
    return files[0] ? [{ key: files[0].path, parts: [...files, ...todos, ...total], hints: { sessionId: id } }] : [];
  });
}

export function adoptTranscript(path: string, head: string, scanner: Scanner): Source[] {
  const hasParts = /"message"\s*:\s*\{\s*"role"\s*:\s*"\w+"\s*,\s*"parts"|"systemPayload"\s*:/.test(head);
  if (!path.endsWith('.jsonl') || !hasParts || !/"parentUuid"\s*:/.test(head)) return [];
  return [{ key: path, parts: fileAt(dirname(path), basename(path), 'jsonl', scanner) }];
}

function sessionsIn(root: string, project: string, scanner: Scanner): { id: string; files: FilePart[] }[] {
  const withAgents = new Set(scanner.list(join(root, project, 'subagents')).folders);
  return [`${project}/chats`, `${project}/chats/archive`].flatMap((folder) =>
    scanner.list(join(root, folder)).files.flatMap((name) => {
      const id = TRANSCRIPT_NAME.exec(name)?.[1];
      if (id === undefined) return [];
      const agents = withAgents.has(id) ? agentFiles(root, `${project}/subagents/${id}`, scanner) : [];
      return [{ id, files: [...fileAt(root, `${folder}/${name}`, 'jsonl', scanner), ...agents] }];
    }),
  );
}

/** The meta files come first, as only they name the model. */
function agentFiles(root: string, folder: string, scanner: Scanner): FilePart[] {
  const names = scanner.list(join(root, folder)).files.filter((name) => name.startsWith('agent-'));
  const ending = (suffix: string, format: FilePart['format']): FilePart[] =>
    names.filter((name) => name.endsWith(suffix)).flatMap((name) => fileAt(root, `${folder}/${name}`, format, scanner));
  return [
    ...ending(AGENT_META_SUFFIX, 'json').map((part) => ({ ...part, replayable: true })),
    ...ending('.jsonl', 'jsonl'),
  ];
}

function fileAt(root: string, name: string, format: FilePart['format'], scanner: Scanner): FilePart[] {
  return scanner.file({ name, path: join(root, name), format });
}
