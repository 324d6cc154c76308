import './sessions.css';
import { type ReactNode, useRef } from 'react';
import type { Overview } from '../../shared/overview.ts';
import { changeParams, listParams, useAddress } from '../app/address.ts';
import { runCommand, useCommand } from '../commands/commands.ts';
import { Keys } from '../commands/Keys.tsx';
import { FilterBar } from './FilterBar.tsx';
import { PickedTotal } from './PickedTotal.tsx';
import { SessionList } from './SessionList.tsx';

interface Props {
  readonly overview: Overview;
  readonly selected: string | undefined;
  readonly tab: string | undefined;
}

export function ListPane({ overview, selected, tab }: Props): ReactNode {
  const params = listParams(useAddress().params);
  const input = useRef<HTMLInputElement>(null);
  useCommand('search', () => input.current?.select());
  return (
    <section className="list-pane" aria-label="Sessions">
      <div className="list-search">
        <input
          ref={input}
          type="search"
          className="field"
          aria-label="Search"
          placeholder="Search titles"
          spellCheck={false}
          value={params.q ?? ''}
          onChange={(event) => changeParams({ q: event.target.value }, { replace: Boolean(params.q) })}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Escape' || key === 'Enter' || key === 'ArrowDown') currentTarget.blur();
            if (key === 'Enter' || key === 'ArrowDown') runCommand('nextSession');
          }}
        />
        {!params.q && <Keys command="search" />}
      </div>
      <FilterBar overview={overview} params={params} />
      <SessionList params={params} selected={selected} tab={tab} />
      <PickedTotal open={selected} />
    </section>
  );
}
