/** What a file is, by its name. Discovery and the decoder must agree on this. */
import { rememberingLast } from '../../../shared/remember-last.ts';

export type PartRole =
  'transcript' | 'agent' | 'agent-meta' | 'model-calls' | 'tool-output' | 'custom-title' | 'history' | 'app-metadata';

export const HISTORY_PART = 'history.jsonl';
/** The desktop app's own record of a session. */
export const APP_METADATA_PART = 'app-metadata';

const SIDE_FILES: readonly (readonly [RegExp, PartRole])[] = [
  [/(^|\/)agent-[^/]+\.jsonl$/, 'agent'],
  [/(^|\/)agent-[^/]+\.meta\.json$/, 'agent-meta'],
  [/\/model-calls\/calls\.jsonl\.record$/, 'model-calls'],
  [/\/tool-results\/[^/]+\.(txt|json)$/, 'tool-output'],
  [/\/custom-title\.json$/, 'custom-title'],
];

/** Undefined for a file that is only kept. */
export function sideFileRole(name: string): PartRole | undefined {
  return SIDE_FILES.find(([pattern]) => pattern.test(name))?.[1];
}

export const roleOf = rememberingLast((part): PartRole => {
  if (part === HISTORY_PART) return 'history';
  if (part === APP_METADATA_PART) return 'app-metadata';
  return sideFileRole(part) ?? 'transcript';
});

/** For a path from any system. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function agentIdOf(part: string): string {
  return baseName(part).replace(/^agent-|\.(jsonl|meta\.json)$/g, '');
}
