import { ChevronDown, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import { useOverview } from '../api/overview.ts';
import { changeParams, type Params } from '../app/address.ts';
import { LAST_DAY } from '../sessions/dates.ts';
import { Button } from '../ui/Button.tsx';
import { Menu, MenuChoices } from '../ui/Menu.tsx';
import { Segments } from '../ui/Segments.tsx';
import { type PageQuery, RANGES, rangeOf } from './page-query.ts';

export function UsageFilters({ params, query }: { readonly params: Params; readonly query: PageQuery }): ReactNode {
  const overview = useOverview().data;
  const { since, until, sessions, branch } = query;
  const setDates = (dates: Params): void =>
    changeParams({ since, until, ...dates, days: undefined }, { replace: true });
  return (
    <div className="usage-filters">
      <Segments
        label="Range"
        value={rangeOf(params)}
        choices={RANGES}
        onChange={(days) =>
          changeParams({ days, since: undefined, until: undefined, by: params.by === 'hour' ? undefined : params.by })
        }
      />
      <DateField label="From" day={since} onChange={(day) => setDates({ since: day })} />
      <span className="muted">to</span>
      <DateField label="To" day={until} onChange={(day) => setDates({ until: day })} />
      <Choice
        name="harness"
        title="Harness"
        value={query.harness}
        choices={overview?.harnesses.filter((harness) => harness.sessions > 0).map(({ id, name }) => [id, name])}
      />
      <Choice
        name="project"
        title="Project"
        value={query.project}
        choices={overview?.projects.map(({ path, name }) => [path, name])}
      />
      <Choice
        name="model"
        title="Model"
        value={query.model}
        choices={overview?.models.map((model) => [model, model])}
      />
      {branch && <Chip name="branch">{`Branch ${branch}`}</Chip>}
      {sessions && <Chip name="sessions">{plural(sessions.length, 'selected session')}</Chip>}
    </div>
  );
}

interface DateProps {
  readonly label: string;
  readonly day: string | undefined;
  readonly onChange: (day: string) => void;
}

function DateField({ label, day, onChange }: DateProps): ReactNode {
  return (
    <input
      type="date"
      className="field"
      aria-label={label}
      max={LAST_DAY}
      data-empty={!day || undefined}
      value={day ?? ''}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

interface ChoiceProps {
  readonly name: string;
  readonly title: string;
  readonly value: string | undefined;
  readonly choices: readonly (readonly [string, string])[] | undefined;
}

function Choice({ name, title, value, choices = [] }: ChoiceProps): ReactNode {
  const trigger = (
    <Button small look="quiet" data-active={value ? true : undefined}>
      <span className="truncate">{value ? (choices.find(([choice]) => choice === value)?.[1] ?? value) : title}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuChoices
        value={value ?? ''}
        choices={[['', `Any ${name}`], ...choices]}
        onChange={(next) => changeParams({ [name]: next })}
      />
    </Menu>
  );
}

function Chip({ name, children }: { readonly name: string; readonly children: string }): ReactNode {
  return (
    <Button
      small
      look="quiet"
      data-active
      aria-label={`Clear: ${children}`}
      onClick={() => changeParams({ [name]: undefined })}
    >
      <span className="truncate">{children}</span>
      <X />
    </Button>
  );
}
