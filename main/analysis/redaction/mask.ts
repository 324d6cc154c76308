import { mapStrings } from '../../../shared/json.ts';
import { MASK } from '../../../shared/redaction.ts';
import { findSecrets } from './redact.ts';

/** Keeps the text's length and lines, so that offsets into it stay right. */
export function mask(text: string): string {
  const secrets = findSecrets(text);
  const pieces = secrets.map(
    ({ start, end }, at) => text.slice(secrets[at - 1]?.end, start) + text.slice(start, end).replace(/[^\n]/g, MASK),
  );
  return pieces.join('') + text.slice(secrets.at(-1)?.end);
}

/** String by string: a rule that matched across the syntax would break it. */
export function maskJson(json: string): string {
  return JSON.stringify(mapStrings(JSON.parse(json), mask));
}
