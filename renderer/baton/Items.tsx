import { ArrowUpRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { BATON_CATEGORIES, type Baton, type BatonItem, isInBaton } from '../../shared/baton.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { eventHref } from '../app/address.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { type Choices, choose, switchItem } from './choices.ts';

const STATES = {
  included: null,
  shortened: 'shortened',
  'no-room': 'no room',
  'switched-off': 'switched off',
} as const;

export function Items({ baton, choices }: { readonly baton: Baton; readonly choices: Choices }): ReactNode {
  const { sessionId, items } = baton;
  const aside = (
    <>
      {choices.off.length + choices.on.length > 0 && (
        <Button small look="quiet" onClick={() => choose(sessionId, { off: [], on: [] })}>
          Reset
        </Button>
      )}
      <span className="muted figures">
        {items.filter(isInBaton).length} of {items.length}
      </span>
    </>
  );
  return (
    <Card title="Items by salience" aside={aside} flush>
      <ul className="baton-items">
        {items
          .toSorted((one, other) => other.salience - one.salience)
          .map((item) => (
            <Item
              key={item.id}
              sessionId={sessionId}
              item={item}
              isOn={isInBaton(item) && !choices.off.includes(item.id)}
            />
          ))}
      </ul>
    </Card>
  );
}

interface ItemProps {
  readonly sessionId: string;
  readonly item: BatonItem;
  readonly isOn: boolean;
}

const Item = memo(function Item({ sessionId, item, isOn }: ItemProps): ReactNode {
  const { id, category, label, salience, tokens, state, place } = item;
  const [kind] = BATON_CATEGORIES[category];
  return (
    <li className="baton-item" data-on={isOn || undefined}>
      <input
        type="checkbox"
        role="switch"
        className="baton-switch"
        checked={isOn}
        aria-checked={isOn}
        aria-label={`${kind}: ${label}`}
        onChange={() => switchItem(sessionId, id, !isOn)}
      />
      <div>
        <p className="baton-item-label" title={label}>
          {label.replaceAll('`', '')}
        </p>
        <p className="baton-item-facts muted figures">
          {[kind, plural(tokens, 'token'), STATES[state]].filter(Boolean).join(' · ')}
        </p>
      </div>
      <span className="baton-salience figures" title="Salience">
        {formatCount(salience)}%
        <span className="baton-meter">
          <span style={{ width: `${salience}%` }} />
        </span>
      </span>
      {place && (
        <a
          className="baton-source"
          href={eventHref(place.sessionId, place.seq)}
          aria-label={`Show the source of: ${label}`}
          title="Show in the timeline"
        >
          <ArrowUpRight />
        </a>
      )}
    </li>
  );
});
