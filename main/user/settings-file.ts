import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf, UserError } from '../../shared/errors.ts';
import { HANDOFF_AT_HELP, HANDOFF_DEFAULTS, type HandoffSettings, isHandoffAt } from '../../shared/handoff-at.ts';
import { asNumber, asObject } from '../../shared/json.ts';
import { withoutByteOrderMark } from '../stores/lines.ts';

export const SETTINGS_VERSION = 1;

export function settingsPath(dataDir: string): string {
  return join(dataDir, 'settings.json');
}

/** The file's JSON, unchecked but for its version. */
export function readStoredSettings(path: string): unknown {
  let stored: unknown;
  try {
    stored = JSON.parse(withoutByteOrderMark(readFileSync(path, 'utf8')));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return {};
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}. Mend the file, or delete it to use the defaults.`);
  }
  if ((asNumber(asObject(stored).version) ?? SETTINGS_VERSION) <= SETTINGS_VERSION) return stored;
  throw new UserError(`${path} was written by a newer Carryover and is left as it is. Upgrade to open it.`);
}

/** For hooks: loading the schema library would take a third of their time. */
export function readHandoffSettings(dataDir: string): HandoffSettings {
  const path = settingsPath(dataDir);
  const { handoffAt, handoffMaxAgeHours } = { ...HANDOFF_DEFAULTS, ...asObject(readStoredSettings(path)) };
  if (!isHandoffAt(handoffAt)) throw new UserError(`Wrong value for ${path}. handoffAt: ${HANDOFF_AT_HELP}`);
  if ((asNumber(handoffMaxAgeHours) ?? 0) > 0) return { handoffAt, handoffMaxAgeHours };
  throw new UserError(`Wrong value for ${path}. handoffMaxAgeHours: Expected a number above 0`);
}
