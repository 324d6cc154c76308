import { join } from 'node:path';
import type { Expiry } from '../../../shared/archive.ts';
import { UserError } from '../../../shared/errors.ts';
import type { Session } from '../../../shared/sessions.ts';
import type { Harness, Retention } from '../../harnesses/harness.ts';
import { HARNESSES, harnessNamed } from '../../harnesses/registry.ts';
import { isInside } from '../../stores/paths.ts';
import { Scanner } from '../../stores/scanner.ts';
import { sql } from '../../stores/sqlite.ts';
import { readForeignJson, replaceForeignFile, withValue } from '../../user/foreign-json.ts';
import type { Context } from '../context.ts';

const DAY_MS = 86_400_000;
const WARNING_DAYS = 7;
const TEN_YEARS = 3650;

function firstRootOf({ locations }: Context, harness: Harness): string | undefined {
  return harness.roots({ home: locations.home, env: locations.storeEnv }, new Scanner())[0];
}

function offerOf(retention: Retention): string {
  return `${retention.key.join('.')}: ${JSON.stringify(retention.valueFor(TEN_YEARS))}`;
}

function expiryOf(context: Context, harness: Harness, retention: Retention): Expiry | undefined {
  const root = firstRootOf(context, harness);
  if (!root) return undefined;
  const settingsPath = join(root, retention.settingsFile);
  const sessions = sql<{ path: string; modifiedAt: number; updatedAt: number }>(
    context.index,
    `SELECT path, modified_at AS modifiedAt, updated_at AS updatedAt FROM sessions JOIN sources ON sources.n = source
     WHERE sessions.harness = ? AND +listed AND gone = 0 AND relation IS NOT 'subagent'`,
  )
    .all(harness.id)
    .filter(({ path }) => isInside(root, path));
  const days = sessions.length > 0 ? daysKept(settingsPath, retention) : null;
  if (days === null || days >= TEN_YEARS) return undefined;
  const cutoff = Date.now() + (WARNING_DAYS - days) * DAY_MS;
  return {
    harness: harness.id,
    settingsPath,
    days,
    dueSoon: sessions.filter((session) => session[retention.goesByContent ? 'updatedAt' : 'modifiedAt'] < cutoff)
      .length,
    offer: offerOf(retention),
  };
}

/** Null also where the settings cannot be read: the limit is then unknown. */
function daysKept(settingsPath: string, retention: Retention): number | null {
  try {
    return retention.days(readForeignJson(settingsPath).value);
  } catch {
    return null;
  }
}

/** The harnesses that delete the user's sessions by age. */
export function expiries(context: Context, _input: null): Expiry[] {
  return HARNESSES.flatMap((harness) => (harness.retention && expiryOf(context, harness, harness.retention)) ?? []);
}

/** For a restored session that its harness's next clean-up would delete again. */
export function cleanUpWarning(context: Context, session: Session): string | undefined {
  const harness = harnessNamed(session.harness);
  const { name, retention } = harness;
  const root = firstRootOf(context, harness);
  if (!retention?.goesByContent || !root) return undefined;
  const settingsPath = join(root, retention.settingsFile);
  const days = daysKept(settingsPath, retention);
  if (days === null || Date.parse(session.updatedAt ?? '') > Date.now() - days * DAY_MS) return undefined;
  return `${name} goes by the date inside a session, so it will delete this one again when it starts. First raise its limit in Carryover's Settings, or set ${offerOf(retention)} in ${settingsPath}.`;
}

/** Has a harness keep its sessions for ten years. Returns the path of the backup of its settings. */
export function raiseRetention(context: Context, harnessId: string): { backup: string | null } {
  const retention = HARNESSES.find(({ id }) => id === harnessId)?.retention;
  const path = expiries(context, null).find(({ harness }) => harness === harnessId)?.settingsPath;
  if (!retention || !path) throw new UserError('That harness has no limit that Carryover can raise.');
  const text = withValue(readForeignJson(path).text, [...retention.key], retention.valueFor(TEN_YEARS));
  return { backup: replaceForeignFile(path, text) };
}
