/** The files that we made in a harness's folders. Their content cannot tell: an empty `{}` can be the user's own. */
import { lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asObject, asString, type JsonObject, parseJson } from '../../shared/json.ts';
import { replacePrivateFile } from './data-folder.ts';

export interface MadeFile {
  /** As we last wrote it. */
  readonly text: string;
  /** The outermost of the folders that we made for it. */
  readonly folder?: string;
}

function recordPath(dataDir: string): string {
  return join(dataDir, 'made-files.json');
}

function readRecord(dataDir: string): JsonObject {
  try {
    return asObject(parseJson(readFileSync(recordPath(dataDir), 'utf8')));
  } catch {
    // Every file then counts as the user's, which loses nothing.
    return {};
  }
}

/** Undefined unless we made the file, and it is still as we wrote it. */
export function untouchedMadeFile(dataDir: string, path: string, currentText: string): MadeFile | undefined {
  const { text, folder } = asObject(readRecord(dataDir)[path]);
  const isUntouched = text === currentText && lstatSync(path, { throwIfNoEntry: false })?.isFile();
  return isUntouched ? { text: currentText, folder: asString(folder) } : undefined;
}

/** With undefined, the file counts as the user's from now on. */
export function noteMadeFile(dataDir: string, path: string, made: MadeFile | undefined): void {
  const record = readRecord(dataDir);
  if (made || path in record) replacePrivateFile(recordPath(dataDir), JSON.stringify({ ...record, [path]: made }));
}

/** It needs no backup, having nothing of the user's in it. */
export function writeMadeFile(dataDir: string, path: string, text: string, earlier?: MadeFile): void {
  const folder = mkdirSync(dirname(path), { recursive: true }) ?? earlier?.folder;
  replacePrivateFile(path, text);
  noteMadeFile(dataDir, path, { text, folder });
}

/** The folders that we made go too, while they are empty: a harness counts as found by its folder. */
export function removeMadeFile(dataDir: string, path: string, { folder }: MadeFile): void {
  rmSync(path);
  noteMadeFile(dataDir, path, undefined);
  try {
    for (let inner = dirname(path); folder && inner.startsWith(folder); inner = dirname(inner)) rmdirSync(inner);
  } catch {
    // It holds something of the user's.
  }
}
