import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import type { ModelPricing } from '../../shared/prices.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { changeParams, useAddress } from '../app/address.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { usePriceTableNote } from '../usage/Caveats.tsx';
import { PriceDialog } from './PriceDialog.tsx';
import { Setting } from './Setting.tsx';

function describe({ rule, quote, requests }: ModelPricing): string {
  const source = rule ? ('alias' in rule ? `priced as ${rule.alias}` : 'your price') : quote?.listing?.provider;
  return [
    plural(requests, 'request'),
    quote && `$${quote.rates.input} in, $${quote.rates.output} out per million tokens`,
    quote?.varies && 'varies by date or context size',
    source,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function Prices(): ReactNode {
  const query = useLive(['prices'], () => unwrap(api.prices.$get()));
  const { price } = useAddress().params;
  const edited = query.data?.find(({ model }) => model === price);
  const edit = (model?: string): void => changeParams({ price: model }, { replace: true });
  return (
    <Card title="Prices" flush aside={<span className="muted">{usePriceTableNote()}</span>}>
      <Loaded query={query}>
        {(models) =>
          models.length === 0 ? (
            <Setting title="No session has named a model yet" />
          ) : (
            models.map((pricing) => (
              <Setting key={pricing.model} title={pricing.model} help={describe(pricing)}>
                {!pricing.quote && <Badge tone="amber">unpriced</Badge>}
                <Button aria-label={`Set a price for ${pricing.model}`} onClick={() => edit(pricing.model)}>
                  Set a price…
                </Button>
              </Setting>
            ))
          )
        }
      </Loaded>
      {edited && <PriceDialog pricing={edited} others={query.data ?? []} onClose={() => edit()} />}
    </Card>
  );
}
