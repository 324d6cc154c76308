import { constants, copyFileSync, mkdirSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { codeOf, messageOf, UserError } from '../../shared/errors.ts';
import { isObject, type JsonObject } from '../../shared/json.ts';
import { readRegularFile } from '../stores/regular-file.ts';

/** A settings file that belongs to a harness. It can have comments. */
export interface ForeignJson {
  /** Empty where there is no file. */
  readonly text: string;
  readonly value: JsonObject;
}

export function readForeignJson(path: string): ForeignJson {
  let text = '';
  try {
    text = readRegularFile(path).toString();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT')
      throw new UserError(`${path} cannot be read (${messageOf(error)}), so it is left as it is.`, { cause: error });
  }
  return parseForeignJson(path, text);
}

export function parseForeignJson(path: string, text: string): ForeignJson {
  const errors: ParseError[] = [];
  const value: unknown =
    parse(text.replace(/^\ufeff/, ' '), errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [first] = errors;
  if (!first && isObject(value)) return { text, value };
  const cause = first
    ? `${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split('\n').length}`
    : 'it is not an object';
  throw new UserError(`${path} cannot be parsed (${cause}), so it is left as it is.`);
}

/** The text with one value set, or removed if it is undefined. Comments, order and indentation stay. */
export function withValue(text: string, key: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: indent[0] === ' ',
    tabSize: indent.length,
    eol: text.includes('\r\n') ? '\r\n' : '\n',
  };
  const start = text.trim() === '' ? '{}\n' : text;
  return applyEdits(start, modify(start, key, value, { formattingOptions }));
}

/** Replaces a file that the user asked us to change, through any link and with its mode. Returns the backup's path. */
export function replaceForeignFile(path: string, text: string): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  const target = stats ? realpathSync(path) : path;
  const backup = stats ? `${path}.before-carryover-${Date.now()}` : null;
  if (backup) copyFileSync(target, backup, constants.COPYFILE_EXCL);
  mkdirSync(dirname(target), { recursive: true });
  const draft = `${target}.${process.pid}.tmp`;
  writeFileSync(draft, text, { mode: stats?.mode ?? 0o600, flush: true });
  renameSync(draft, target);
  return backup;
}
