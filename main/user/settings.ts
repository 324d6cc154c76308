import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { UserError } from '../../shared/errors.ts';
import { HANDOFF_AT_HELP, HANDOFF_DEFAULTS, type HandoffAt, isHandoffAt } from '../../shared/handoff-at.ts';
import { HIGHEST_RATE } from '../../shared/prices.ts';
import { replacePrivateFile } from './data-folder.ts';
import { readStoredSettings, SETTINGS_VERSION, settingsPath } from './settings-file.ts';

// Every command reads the settings, and Zod's small form starts sooner. It brings no wording of its own.
z.config(en());

const positive = z.number().check(z.positive());
const names = z._default(z.array(z.string()), []);
const rate = z.number().check(z.minimum(0), z.maximum(HIGHEST_RATE));
export const priceRuleSchema = z.union(
  [
    z.object({ alias: z.string().check(z.trim(), z.minLength(1)) }),
    z.object({
      input: rate,
      output: rate,
      cacheRead: z.optional(rate),
      cacheWrite: z.optional(rate),
      cacheWrite1h: z.optional(rate),
    }),
  ],
  'Expected an "alias", or "input" and "output" in dollars per million tokens',
);

export const archiveSettingsSchema = z.looseObject({
  enabled: z._default(z.nullable(z.boolean()), null),
  excludedHarnesses: names,
  excludedProjects: names,
  maxAgeDays: z._default(z.nullable(z.int().check(z.minimum(1))), null),
  maxGigabytes: z._default(positive, 10),
});

export const handoffSettingsSchema = z.object({
  handoffAt: z._default(z.custom<HandoffAt>(isHandoffAt, HANDOFF_AT_HELP), HANDOFF_DEFAULTS.handoffAt),
  handoffMaxAgeHours: z._default(positive, HANDOFF_DEFAULTS.handoffMaxAgeHours),
});

/** Loose, so that a key from a later release survives a save by this one. */
const settingsSchema = z.looseObject({
  version: z._default(z.literal(SETTINGS_VERSION), SETTINGS_VERSION),
  theme: z._default(z.enum(['system', 'light', 'dark']), 'system'),
  /** In the window, for screen sharing. */
  maskSecrets: z._default(z.boolean(), false),
  /** Further homes, store folders and single files to read. */
  addedPaths: names,
  disabledHarnesses: names,
  archive: z.prefault(archiveSettingsSchema, {}),
  ...handoffSettingsSchema.shape,
  /** By model. They come before the shipped table. */
  prices: z._default(z.record(z.string(), priceRuleSchema), {}),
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
