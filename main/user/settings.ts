import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { codeOf, messageOf, UserError } from '../../shared/errors.ts';
import { asNumber, asObject } from '../../shared/json.ts';
import { withoutByteOrderMark } from '../stores/lines.ts';
import { replacePrivateFile } from './data-folder.ts';

const VERSION = 1;

const rate = z.number().min(0).max(1e6);
export const priceRuleSchema = z.union(
  [
    z.object({ alias: z.string().trim().min(1) }),
    z.object({
      input: rate,
      output: rate,
      cacheRead: rate.optional(),
      cacheWrite: rate.optional(),
      cacheWrite1h: rate.optional(),
    }),
  ],
  'Expected an "alias", or "input" and "output" in dollars per million tokens',
);

export const archiveSettingsSchema = z.looseObject({
  enabled: z.boolean().nullable().default(null),
  excludedHarnesses: z.array(z.string()).default([]),
  excludedProjects: z.array(z.string()).default([]),
  maxAgeDays: z.int().min(1).nullable().default(null),
  maxGigabytes: z.number().positive().default(10),
});

/** Loose, so that a key from a later release survives a save by this one. */
const settingsSchema = z.looseObject({
  version: z.literal(VERSION).default(VERSION),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  /** In the window, for screen sharing. */
  maskSecrets: z.boolean().default(false),
  /** Further homes, store folders and single files to read. */
  addedPaths: z.array(z.string()).default([]),
  disabledHarnesses: z.array(z.string()).default([]),
  archive: archiveSettingsSchema.prefault({}),
  /** By model. They come before the shipped table. */
  prices: z.record(z.string(), priceRuleSchema).default({}),
});

export type Settings = z.infer<typeof settingsSchema>;

function settingsPath(dataDir: string): string {
  return join(dataDir, 'settings.json');
}

function readStored(path: string): unknown {
  try {
    return JSON.parse(withoutByteOrderMark(readFileSync(path, 'utf8')));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return {};
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}. Mend the file, or delete it to use the defaults.`);
  }
}

function validate(path: string, settings: unknown): Settings {
  const parsed = settingsSchema.safeParse(settings);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => `${issue.path.join('.') || 'the whole file'}: ${issue.message}`);
  throw new UserError(`Wrong value for ${path}. ${faults.join('; ')}`);
}

export function readSettings(dataDir: string): Settings {
  const path = settingsPath(dataDir);
  const stored = readStored(path);
  if ((asNumber(asObject(stored).version) ?? VERSION) > VERSION) {
    throw new UserError(`${path} was written by a newer Carryover and is left as it is. Upgrade to open it.`);
  }
  return validate(path, stored);
}

export function changeSettings(dataDir: string, change: (settings: Settings) => Partial<Settings>): Settings {
  const path = settingsPath(dataDir);
  const current = readSettings(dataDir);
  const next = validate(path, { ...current, ...change(current) });
  replacePrivateFile(path, `${JSON.stringify(next, null, 2)}\n`);
  return next;
}
