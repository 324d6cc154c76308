import { ChevronDown, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { api, unwrap } from '../api/client.ts';
import { useOverview } from '../api/overview.ts';
import { useLive } from '../api/queries.ts';
import { changeParams, type Params } from '../app/address.ts';
import { LAST_DAY } from '../sessions/dates.ts';
import { Button } from '../ui/Button.tsx';
import { Menu, MenuChoices, MenuNote } from '../ui/Menu.tsx';
import { Segments } from '../ui/Segments.tsx';
import { type PageQuery, RANGES, rangeOf } from './page-query.ts';

export function UsageFilters({ params, query }: { readonly params: Params; readonly query: PageQuery }): ReactNode {
  const overview = useOverview().data;
  const { since, until, sessions } = query;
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
      <div className="usage-filters">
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
        <BranchChoice query={query} />
        <Choice
          name="model"
          title="Model"
          value={query.model}
          choices={overview?.models.map((model) => [model, model])}
        />
      </div>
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
  /** Stands below the choices. */
  readonly note?: string;
  readonly onOpenChange?: (isOpen: boolean) => void;
}

/** Offers the branches that the other filters leave. That takes a report, so it waits until the menu is opened. */
function BranchChoice({ query }: { readonly query: PageQuery }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const json = { ...query, by: 'branch', branch: undefined } as const;
  const { data, error } = useLive(['usage-branches', json], () => unwrap(api.usage.$post({ json })), {
    enabled: isOpen,
  });
  const choices = data?.rows.flatMap(({ key }) => (key ? [[key, key] as const] : []));
  const waiting = error ? messageOf(error) : 'Loading…';
  const note = choices?.length === 0 ? 'No request here records a branch' : choices ? undefined : waiting;
  return (
    <Choice name="branch" title="Branch" value={query.branch} choices={choices} note={note} onOpenChange={setOpen} />
  );
}

function Choice({ name, title, value, choices = [], note, onOpenChange }: ChoiceProps): ReactNode {
  const trigger = (
    <Button small look="quiet" data-active={value ? true : undefined}>
      <span className="truncate">{value ? (choices.find(([choice]) => choice === value)?.[1] ?? value) : title}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start" onOpenChange={onOpenChange}>
      <MenuChoices
        value={value ?? ''}
        choices={[['', `Any ${name}`], ...choices]}
        onChange={(next) => changeParams({ [name]: next })}
      />
      {note && <MenuNote>{note}</MenuNote>}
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
