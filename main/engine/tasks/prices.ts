import { UserError } from '../../../shared/errors.ts';
import type { ModelPricing, PriceRule } from '../../../shared/prices.ts';
import { pricingStamp } from '../../analysis/price-table.ts';
import { isPricedOtherwise } from '../../index/usage/pricings.ts';
import { sql } from '../../stores/sqlite.ts';
import { changeSettings } from '../../user/settings.ts';
import type { Context } from '../context.ts';

/** Brings costs up to date with the user's prices and the shipped table. It loads neither when nothing has changed. */
export async function applyPrices(context: Context): Promise<void> {
  if (!isPricedOtherwise(context.index, pricingStamp(context.settings().prices))) return;
  const { repriceRequests } = await import('../../index/usage/reprice.ts');
  repriceRequests(context.index, await context.pricer());
}

/** Every model that was used or has a rule: the unpriced first, then the most used. */
export async function modelPrices(context: Context): Promise<ModelPricing[]> {
  const pricer = await context.pricer();
  const rules = new Map(Object.entries(context.settings().prices));
  const used = new Map(
    sql<[string, number]>(
      context.index,
      `SELECT model, sum(requests) FROM quarter_sums WHERE model IS NOT NULL
         AND session IN (SELECT n FROM sessions WHERE listed) GROUP BY model`,
    )
      .raw()
      .all(),
  );
  return [...new Set([...used.keys(), ...rules.keys()])]
    .map((model) => ({
      model,
      requests: used.get(model) ?? 0,
      rule: rules.get(model) ?? null,
      quote: pricer.quote(model, Date.now()),
    }))
    .sort((a, b) => Number(a.quote !== null) - Number(b.quote !== null) || b.requests - a.requests);
}

/** A null rule goes back to the table's price. */
export async function setPrice(
  context: Context,
  { model, rule }: { model: string; rule: PriceRule | null },
): Promise<void> {
  const { Pricer } = await import('../../analysis/prices.ts');
  changeSettings(context.locations.dataDir, (settings) => {
    const others = Object.entries(settings.prices).filter(([name]) => name !== model);
    const prices = Object.fromEntries(rule ? [...others, [model, rule]] : others);
    if (rule && 'alias' in rule && !new Pricer(prices).quote(model, Date.now())) {
      throw new UserError(`"${rule.alias}" has no price to lend. Name a model that has one, or enter rates.`);
    }
    return { prices };
  });
  await applyPrices(context);
}
