import * as z from 'zod';
import { UserError } from '../../shared/errors.ts';
import { LEDGER_FORMAT, LEDGER_VERSION } from '../baton/ledger.ts';

const line = z.int().min(1);
const reference = z.object({ path: z.string(), name: z.string(), startLine: line });
const symbol = z.object({
  name: z.string(),
  startLine: line,
  endLine: line,
  folded: z.boolean(),
  code: z.string(),
  calls: z.array(reference).readonly(),
  calledBy: z.array(reference).readonly(),
});
const item = z.object({
  category: z.string(),
  label: z.string(),
  salience: z.number(),
  tokens: z.number(),
  state: z.string(),
});
const file = z.object({ path: z.string(), sha256: z.string(), symbols: z.array(symbol).readonly() });
const ledger = z.object({
  format: z.literal(LEDGER_FORMAT),
  version: z.literal(LEDGER_VERSION),
  sessionId: z.string().regex(/^[0-9a-f]{16}$/),
  receipt: z.object({ budget: z.number(), tokens: z.number() }),
  items: z.array(item).readonly(),
  files: z.array(file).readonly(),
});

/** As much of a ledger as the server uses. Anyone can have written it: a clone can bring one along. */
export type CheckedLedger = z.infer<typeof ledger>;
export type CheckedFile = z.infer<typeof file>;
export type CheckedSymbol = z.infer<typeof symbol>;

export function parseLedger(path: string, text: string): CheckedLedger {
  const refusal = (cause: string): UserError =>
    new UserError(`${path} is not a ledger that this release can read: ${cause}. get_baton makes a new one.`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refusal('it is not JSON');
  }
  const checked = ledger.safeParse(value);
  if (checked.success) return checked.data;
  const [issue] = checked.error.issues;
  throw refusal([issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}
