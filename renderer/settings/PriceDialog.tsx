import { type ReactNode, useId, useState } from 'react';
import { HIGHEST_RATE, type ModelPricing, type PriceRule, type Rates } from '../../shared/prices.ts';
import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { NOT_BLANK } from '../ui/not-blank.ts';
import { Segments } from '../ui/Segments.tsx';

const KINDS = [
  ['rates', 'My own rates'],
  ['alias', 'The same as another model'],
] as const;

const RATES: readonly (readonly [field: keyof Rates, name: string, fallback?: string])[] = [
  ['input', 'Input'],
  ['output', 'Output'],
  ['cacheRead', 'Cache read', 'As input'],
  ['cacheWrite', 'Cache write', 'As input'],
  ['cacheWrite1h', 'Cache write for an hour', 'As cache write'],
];

interface Props {
  readonly pricing: ModelPricing;
  /** Suggested as aliases. */
  readonly others: readonly ModelPricing[];
  readonly onClose: () => void;
}

function ruleOf(form: FormData): PriceRule {
  const alias = form.get('alias');
  if (typeof alias === 'string') return { alias };
  const given = RATES.filter(([field]) => form.get(field)).map(([field]) => [field, Number(form.get(field))]);
  return Object.fromEntries(given);
}

export function PriceDialog({ pricing: { model, rule, quote }, others, onClose }: Props): ReactNode {
  const alias = rule && 'alias' in rule ? rule.alias : undefined;
  const [kind, setKind] = useState<'rates' | 'alias'>(alias ? 'alias' : 'rates');
  const suggestions = useId();
  const save = async (next: PriceRule | null): Promise<void> => {
    if (await act(unwrap(api.prices.$put({ json: { model, rule: next } })))) onClose();
  };
  return (
    <Dialog title={`Price of ${model}`} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void save(ruleOf(new FormData(event.currentTarget)));
        }}
      >
        <div className="row">
          <Segments label="Kind of price" value={kind} choices={KINDS} onChange={setKind} />
        </div>
        {kind === 'alias' ? (
          <label className="price-field">
            Model
            <input
              className="field"
              name="alias"
              {...NOT_BLANK}
              spellCheck={false}
              list={suggestions}
              defaultValue={alias}
            />
            <datalist id={suggestions}>
              {others.map(
                (other) => other.quote && other.model !== model && <option key={other.model} value={other.model} />,
              )}
            </datalist>
          </label>
        ) : (
          <div className="price-fields">
            {RATES.map(([field, name, fallback]) => (
              <label key={field} className="price-field">
                {name}
                <input
                  className="field"
                  type="number"
                  min={0}
                  max={HIGHEST_RATE}
                  step="any"
                  name={field}
                  required={!fallback}
                  placeholder={fallback}
                  defaultValue={quote?.rates[field]}
                />
              </label>
            ))}
          </div>
        )}
        <p className="muted">
          {kind === 'rates' && 'In US dollars per million tokens. '}It applies to past requests too.
        </p>
        <div className="dialog-actions">
          {rule && <Button onClick={() => void save(null)}>Remove my price</Button>}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary">
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
