import { readFileSync } from 'node:fs';
import { asString, asStrings, isObject, parseJson } from '../../../shared/json.ts';
import type { Row, RowsPart } from '../../stores/source.ts';

/** All that is ever taken from a metadata file. The rest includes connector settings, which are private. */
export interface Metadata {
  readonly sessionId?: string;
  readonly cliSessionId?: string;
  readonly priorCliSessionIds: readonly string[];
  readonly title?: string;
  readonly originCwd?: string;
}

export function readMetadata(path: string): Metadata {
  const stored = parseJson(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));
  if (!isObject(stored)) throw new Error('it is not a valid JSON object');
  return {
    sessionId: asString(stored.sessionId),
    cliSessionId: asString(stored.cliSessionId) || undefined,
    priorCliSessionIds: asStrings(stored.priorCliSessionIds),
    title: asString(stored.title),
    originCwd: asString(stored.originCwd),
  };
}

export async function readMetadataRows(part: RowsPart): Promise<Row[]> {
  return [{ row: part.selector, value: readMetadata(part.path) }];
}
