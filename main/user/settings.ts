import * as z from 'zod';
import { UserError } from '../../shared/errors.ts';
import { HANDOFF_AT_HELP, HANDOFF_DEFAULTS, type HandoffAt, isHandoffAt } from '../../shared/handoff-at.ts';
import { HIGHEST_RATE } from '../../shared/prices.ts';
import { replacePrivateFile } from './data-folder.ts';
import { readStoredSettings, SETTINGS_VERSION, settingsPath } from './settings-file.ts';

const rate = z.number().min(0).max(HIGHEST_RATE);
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

export const handoffSettingsSchema = z.object({
  handoffAt: z.custom<HandoffAt>(isHandoffAt, HANDOFF_AT_HELP).default(HANDOFF_DEFAULTS.handoffAt),
  handoffMaxAgeHours: z.number().positive().default(HANDOFF_DEFAULTS.handoffMaxAgeHours),
});

/** Loose, so that a key from a later release survives a save by this one. */
const settingsSchema = z.looseObject({
  version: z.literal(SETTINGS_VERSION).default(SETTINGS_VERSION),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  /** In the window, for screen sharing. */
  maskSecrets: z.boolean().default(false),
  /** Further homes, store folders and single files to read. */
  addedPaths: z.array(z.string()).default([]),
  disabledHarnesses: z.array(z.string()).default([]),
  archive: archiveSettingsSchema.prefault({}),
  ...handoffSettingsSchema.shape,
  /** By model. They come before the shipped table. */
  prices: z.record(z.string(), priceRuleSchema).default({}),
});

export type Settings = z.infer<typeof settingsSchema>;

function validate(path: string, settings: unknown): Settings {
  const parsed = settingsSchema.safeParse(settings);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => `${issue.path.join('.') || 'the whole file'}: ${issue.message}`);
  throw new UserError(`Wrong value for ${path}. ${faults.join('; ')}`);
}

export function readSettings(dataDir: string): Settings {
  const path = settingsPath(dataDir);
  return validate(path, readStoredSettings(path));
}

export function changeSettings(dataDir: string, change: (settings: Settings) => Partial<Settings>): Settings {
  const path = settingsPath(dataDir);
  const current = readSettings(dataDir);
  const next = validate(path, { ...current, ...change(current) });
  replacePrivateFile(path, `${JSON.stringify(next, null, 2)}\n`);
  return next;
}
