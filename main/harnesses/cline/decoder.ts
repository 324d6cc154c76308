import type { SourceRecord } from '../../stores/source.ts';
import type { Decoder } from '../decoder.ts';
import { readSessionFolder } from './session/folder.ts';
import { readTaskFolder } from './task/folder.ts';

interface State {
  readonly hints: Readonly<Record<string, string>>;
  readonly documents: SourceRecord[];
}

/** Both layouts are whole documents that Cline rewrites on every change. */
export const decoder: Decoder<State> = {
  resumable: false,
  start: (hints) => ({ hints, documents: [] }),
  record: (state, document) => void state.documents.push(document),
  settle: ({ hints, documents }, out) =>
    hints.layout === 'task' ? readTaskFolder(documents, hints, out) : readSessionFolder(documents, hints.id, out),
};
