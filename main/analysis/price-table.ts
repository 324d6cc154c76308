/** What can be known of the price table without loading it. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import type { PriceRules, PriceTable } from '../../shared/prices.ts';

const PACKAGE = '@pydantic/genai-prices';
/** The package carries no date. These are the registry's; a test asks for a new line on each upgrade. */
const RELEASED: Readonly<Record<string, string>> = { '0.1.13': '2026-10-15' };
/** Raise it when the same table would price a request differently. */
const METHOD = 2;

let installed: PriceTable | undefined;

export function priceTable(): PriceTable {
  if (!installed) {
    // Its manifest is not among its exports.
    const folders = createRequire(import.meta.url).resolve.paths(PACKAGE) ?? [];
    const manifest = folders.map((folder) => join(folder, PACKAGE, 'package.json')).find(existsSync);
    if (!manifest) throw new UserError(`${PACKAGE} is not installed. Install Carryover again.`);
    const { version }: { version: string } = JSON.parse(readFileSync(manifest, 'utf8'));
    installed = { name: PACKAGE, version, date: RELEASED[version] ?? null };
  }
  return installed;
}

/** Equal for any two pricers that give equal costs. */
export function pricingStamp(rules: PriceRules): string {
  return JSON.stringify([METHOD, priceTable().version, rules]);
}
