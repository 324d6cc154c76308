import { ArrowDownWideNarrow, ChevronDown, FoldVertical, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Overview } from '../../shared/overview.ts';
import type { SessionOrder } from '../../shared/session-filter.ts';
import { baseName } from '../../shared/text.ts';
import { changeParams, type Params } from '../app/address.ts';
import { Button } from '../ui/Button.tsx';
import { useNow } from '../ui/clock.ts';
import { Menu, MenuChoices, MenuItem } from '../ui/Menu.tsx';
import { DatesDialog } from './DatesDialog.tsx';
import { daysAgo } from './dates.ts';
import { orderOf } from './use-session-rows.ts';

const ORDERS = {
  updated: 'Last active',
  started: 'Started',
  cost: 'Cost',
  tokens: 'Tokens',
  events: 'Events',
  title: 'Title',
} satisfies Record<SessionOrder, string>;

interface Props {
  readonly overview: Overview;
  readonly params: Params;
  readonly canSort: boolean;
}

export function FilterBar({ overview, params, canSort }: Props): ReactNode {
  const harness = overview.harnesses.find(({ id }) => id === params.harness)?.name ?? params.harness;
  return (
    <div className="filter-bar">
      <DateFilter params={params} />
      <Menu align="start" trigger={chooser(params.model ?? 'Any model', Boolean(params.model))}>
        <MenuChoices
          value={params.model ?? ''}
          choices={[['', 'Any model'], ...overview.models.map((model) => [model, model] as const)]}
          onChange={(model) => changeParams({ model })}
        />
      </Menu>
      <Button
        look="quiet"
        small
        data-active={params.lostRules ? true : undefined}
        className="filter-lost-rules"
        aria-label="Lost rules"
        aria-pressed={Boolean(params.lostRules)}
        title="Only sessions in which a compaction dropped or altered a rule"
        onClick={() => changeParams({ lostRules: params.lostRules ? undefined : 'true' })}
      >
        <FoldVertical />
        <span>Lost rules</span>
      </Button>
      {canSort && <SortMenu params={params} />}
      {(harness || params.project) && (
        <div className="filter-chips">
          {harness && <ActiveFilter name="harness" label={harness} />}
          {params.project && <ActiveFilter name="project" label={baseName(params.project)} />}
        </div>
      )}
    </div>
  );
}

function SortMenu({ params }: { readonly params: Params }): ReactNode {
  return (
    <Menu
      trigger={
        <Button
          look="quiet"
          small
          className="push-right"
          aria-label={`Sort by: ${ORDERS[orderOf(params)]}`}
          title="Sort"
        >
          <ArrowDownWideNarrow />
          {params.order && ORDERS[orderOf(params)]}
        </Button>
      }
    >
      <MenuChoices
        value={orderOf(params)}
        choices={Object.entries(ORDERS)}
        onChange={(order) => changeParams({ order: order === 'updated' ? undefined : order })}
      />
    </Menu>
  );
}

function chooser(label: string, active: boolean): ReactNode {
  return (
    <Button look="quiet" small data-active={active || undefined}>
      <span className="truncate">{label}</span>
      <ChevronDown />
    </Button>
  );
}

function ActiveFilter({ name, label }: { readonly name: string; readonly label: string }): ReactNode {
  return (
    <Button
      look="quiet"
      small
      data-active
      aria-label={`Clear the filter ${label}`}
      onClick={() => changeParams({ [name]: undefined })}
    >
      <span className="truncate">{label}</span>
      <X />
    </Button>
  );
}

function DateFilter({ params: { since = '', until = '' } }: { readonly params: Params }): ReactNode {
  const now = useNow();
  const [choosing, setChoosing] = useState(false);
  const presets = [
    ['', 'Any time'],
    [daysAgo(now, 0), 'Today'],
    [daysAgo(now, 6), 'Past 7 days'],
    [daysAgo(now, 29), 'Past 30 days'],
  ] as const;
  const preset = until ? undefined : presets.find(([day]) => day === since);
  const range = [since && `from ${since}`, until && `to ${until}`].filter(Boolean).join(' ');
  return (
    <>
      <Menu align="start" trigger={chooser(preset?.[1] ?? range, range !== '')}>
        <MenuChoices
          value={preset?.[0] ?? range}
          choices={presets}
          onChange={(day) => changeParams({ since: day, until: '' })}
        />
        <MenuItem onSelect={() => setChoosing(true)}>Choose dates…</MenuItem>
      </Menu>
      {choosing && <DatesDialog since={since} until={until} onClose={() => setChoosing(false)} />}
    </>
  );
}
