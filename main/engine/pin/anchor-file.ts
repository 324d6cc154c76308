import {
  closeSync,
  constants,
  lstatSync,
  openSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { codeOf, messageOf, UserError } from '../../../shared/errors.ts';

export interface AnchorFile {
  /** After any link. */
  readonly path: string;
  /** Null where there is no file yet. */
  readonly content: string | null;
}

/** A link is followed within the project, where CLAUDE.md often points to AGENTS.md, and never out of it. */
export function readAnchor(folder: string, name: string): AnchorFile {
  const named = join(folder, name);
  try {
    const root = realpathSync(folder);
    if (!lstatSync(named, { throwIfNoEntry: false })) return { path: join(root, name), content: null };
    const path = realpathSync(named);
    const fromRoot = relative(root, path);
    if (isAbsolute(fromRoot) || fromRoot.split(sep).some((step) => step === '..' || step === '.git'))
      throw new UserError(
        `${named} is a link to ${path}, outside the project's own files, so nothing is pinned there.`,
      );
    if (!statSync(path).isFile()) throw new UserError(`${named} is not a file, so nothing is pinned there.`);
    const content = readFileSync(path, 'utf8');
    if (content.includes('\0')) throw new UserError(`${named} is not UTF-8 text, so nothing is pinned there.`);
    return { path, content };
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = codeOf(error) === 'ENOENT' ? 'it is a link to a file that does not exist' : messageOf(error);
    throw new UserError(`Cannot read ${named}: ${cause}.`, { cause: error });
  }
}

/** Appending leaves every byte that is there, and the file's mode and links, as they are. */
export function appendToAnchor({ path, content }: AnchorFile, text: string): void {
  const { O_WRONLY, O_APPEND, O_CREAT, O_EXCL, O_NOFOLLOW = 0 } = constants;
  try {
    const file = openSync(path, O_WRONLY | O_APPEND | O_NOFOLLOW | (content === null ? O_CREAT | O_EXCL : 0));
    try {
      writeFileSync(file, text);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw new UserError(`Cannot write to ${path}: ${messageOf(error)}.`, { cause: error });
  }
}
