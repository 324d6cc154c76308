/** The stores before the database: one JSON file for each session, message and part. */
import { join } from 'node:path';
import type { Scanner } from '../../stores/scanner.ts';
import type { FilePart, Source } from '../../stores/source.ts';

interface Layout {
  readonly sessionFolders: readonly string[];
  readonly messages: (session: string) => string;
  readonly parts: (session: string, message: string) => string;
}

function layoutsIn(root: string, scanner: Scanner): Layout[] {
  const foldersIn = (folder: string): string[] =>
    scanner.list(join(root, folder)).folders.map((name) => `${folder}/${name}`);
  const shared: Layout = {
    sessionFolders: foldersIn('storage/session'),
    messages: (session) => `storage/message/${session}`,
    parts: (_session, message) => `storage/part/${message}`,
  };
  const perProject = foldersIn('project').map(
    (project): Layout => ({
      sessionFolders: [`${project}/storage/session/info`],
      messages: (session) => `${project}/storage/session/message/${session}`,
      parts: (session, message) => `${project}/storage/session/part/${session}/${message}`,
    }),
  );
  return [shared, ...perProject];
}

export function sessionsInFiles(root: string, scanner: Scanner, wanted: (id: string) => boolean): Source[] {
  const idsIn = (folder: string): string[] =>
    scanner.list(join(root, folder)).files.flatMap((name) => /^([a-z]{3}_\w+)\.json$/.exec(name)?.[1] ?? []);
  const file = (folder: string, id: string, format: FilePart['format'] = 'json'): FilePart[] =>
    scanner.file({ name: `${folder}/${id}.json`, path: join(root, folder, `${id}.json`), format });
  const sources = new Map<string, Source>();
  for (const layout of layoutsIn(root, scanner)) {
    for (const folder of layout.sessionFolders) {
      for (const id of idsIn(folder)) {
        if (!id.startsWith('ses_') || !wanted(id) || sources.has(id)) continue;
        const messages = idsIn(layout.messages(id)).flatMap((message) => [
          ...file(layout.messages(id), message),
          ...idsIn(layout.parts(id, message)).flatMap((part) => file(layout.parts(id, message), part)),
        ]);
        if (messages.length === 0) continue;
        const sideFiles = ['storage/todo', 'storage/session_diff'].flatMap((side) => file(side, id, 'opaque'));
        const parts = [...file(folder, id), ...messages, ...sideFiles];
        sources.set(id, { key: join(root, folder, `${id}.json`), parts, hints: { sessionId: id } });
      }
    }
  }
  return [...sources.values()];
}
