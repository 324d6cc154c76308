import './sessions.css';
import type { ReactNode } from 'react';
import type { Overview } from '../../shared/overview.ts';
import { listParams, useAddress } from '../app/address.ts';
import { SearchBox } from '../search/SearchBox.tsx';
import { SearchResults } from '../search/SearchResults.tsx';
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
  const isSearching = Boolean(params.q?.trim());
  return (
    <section className="list-pane" aria-label="Sessions">
      <SearchBox text={params.q ?? ''} />
      <FilterBar overview={overview} params={params} canSort={!isSearching} />
      {isSearching ? (
        <SearchResults params={params} selected={selected} />
      ) : (
        <SessionList params={params} selected={selected} tab={tab} />
      )}
      <PickedTotal open={selected} />
    </section>
  );
}
