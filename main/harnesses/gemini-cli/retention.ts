import { asObject, asString, lookup } from '../../../shared/json.ts';
import type { Retention } from '../harness.ts';

const DAYS_PER_UNIT = { h: 1 / 24, d: 1, w: 7, m: 30 };

export const retention: Retention = {
  settingsFile: 'settings.json',
  key: ['general', 'sessionRetention', 'maxAge'],
  days(settings) {
    const { enabled, maxAge } = asObject(asObject(settings.general).sessionRetention);
    const [, count, unit] = /^(\d+)(\w)$/.exec(asString(maxAge) ?? '30d') ?? [];
    const days = lookup(DAYS_PER_UNIT, unit);
    return enabled === false || days === undefined ? null : Number(count) * days;
  },
  goesByContent: true,
  valueFor: (days) => `${days}d`,
};
