/** A token count, a percentage such as "40%", or "off". Null is the default. */
export type HandoffAt = number | string | null;

export interface HandoffSettings {
  readonly handoffAt: HandoffAt;
  /** How long a handoff waits for a new session. */
  readonly handoffMaxAgeHours: number;
}

export const HANDOFF_DEFAULTS: HandoffSettings = { handoffAt: null, handoffMaxAgeHours: 24 };
export const HANDOFF_AT_HELP = 'Expected a token count, a percentage such as "40%", or "off"';

const USUAL_TOKENS = 100_000;

function percentageIn(text: string): number | undefined {
  const share = Number(/^(\d+(?:\.\d+)?)%$/.exec(text)?.[1]);
  return share > 0 && share <= 100 ? share : undefined;
}

export function isHandoffAt(value: unknown): value is HandoffAt {
  if (typeof value === 'number') return Number.isSafeInteger(value) && value > 0;
  if (typeof value !== 'string') return value === null;
  return value === 'off' || /^[1-9]\d*$/.test(value) || percentageIn(value) !== undefined;
}

/** In tokens. Null when it is off, or a share of a window that is not known. */
export function handoffThreshold(handoffAt: HandoffAt, window: number | null): number | null {
  if (handoffAt === 'off') return null;
  if (handoffAt === null) return window === null ? USUAL_TOKENS : Math.min(USUAL_TOKENS, Math.round(window / 2));
  const share = percentageIn(String(handoffAt));
  if (share === undefined) return Number(handoffAt);
  return window === null ? null : Math.round((window * share) / 100);
}
