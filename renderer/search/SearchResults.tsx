import './search.css';
import { SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { formatCount, plural } from '../../shared/format.ts';
import type { SearchResults as Results } from '../../shared/search/results.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { href, navigate, type Params, useAddress } from '../app/address.ts';
import { useCommand } from '../commands/commands.ts';
import { filterQuery } from '../sessions/use-session-rows.ts';
import { Button } from '../ui/Button.tsx';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { OperatorHint } from './OperatorHint.tsx';
import { ResultGroup, stopHref } from './ResultGroup.tsx';
import { useShareOtherForms } from './searched-terms.ts';

const PAGE_SESSIONS = 20;
/** The address that carries a query has a limit too. */
const MOST_CHARACTERS = 1000;

interface Props {
  readonly params: Params;
  readonly selected: string | undefined;
}

export function SearchResults({ params, selected }: Props): ReactNode {
  const request = { ...filterQuery(params), query: useSettled(params.q ?? '').slice(0, MOST_CHARACTERS) };
  const asked = JSON.stringify(request);
  const [more, setMore] = useState({ asked, limit: PAGE_SESSIONS });
  const limit = more.asked === asked ? more.limit : PAGE_SESSIONS;
  const query = useLive(
    ['search', request, limit],
    () => unwrap(api.search.$get({ query: { ...request, limit: String(limit) } })),
    { keepPrevious: true },
  );
  useShareOtherForms(request.query, query.isPlaceholderData ? undefined : query.data);
  const showMore = (): void => setMore({ asked, limit: limit + PAGE_SESSIONS });
  const isCurrent = !query.isPlaceholderData && request.query === params.q?.slice(0, MOST_CHARACTERS);
  return (
    <Loaded query={query}>
      {(results) => (
        <>
          <Summary results={results} />
          {results.total > 0 ? (
            <Groups key={asked} results={results} selected={selected} isCurrent={isCurrent} onMore={showMore} />
          ) : (
            <NothingFound params={params} />
          )}
        </>
      )}
    </Loaded>
  );
}

function Summary({ results: { total, notes, indexed } }: { readonly results: Results }): ReactNode {
  return (
    <div className="search-summary" role="status">
      {total > 0 && <p className="figures">{plural(total, 'session')}, best first</p>}
      {indexed.done < indexed.total && (
        <p className="figures">
          Still indexing: {formatCount(indexed.done)} of {plural(indexed.total, 'session')} searched, newest first.
        </p>
      )}
      {[...new Set(notes)].map((note) => (
        <p key={note} className="search-note">
          {note}
        </p>
      ))}
    </div>
  );
}

interface GroupsProps {
  readonly results: Results;
  readonly selected: string | undefined;
  /** The results are those of the text that is in the box now. */
  readonly isCurrent: boolean;
  readonly onMore: () => void;
}

function Groups({ results: { sessions, total }, selected, isCurrent, onMore }: GroupsProps): ReactNode {
  const { event } = useAddress().params;
  const list = useRef<HTMLDivElement>(null);
  const stops = sessions.flatMap(({ session: { id }, hits }) =>
    (hits.length > 0 ? hits : [undefined]).map((hit) => ({ id, hit })),
  );
  const position = stops.findIndex(({ id, hit }) => id === selected && (!hit || String(hit.seq) === event));
  const step = (by: number): void => {
    const stop = stops[Math.max(0, position + by)];
    if (stop) navigate(stopHref(stop.id, stop.hit));
    if (position + by >= stops.length - 1 && total > sessions.length) onMore();
  };
  useCommand('nextSession', isCurrent ? () => step(1) : undefined);
  useCommand('previousSession', isCurrent ? () => step(-1) : undefined);
  // Only a move scrolls, so that typing leaves the best result in view.
  const shown = useRef(`${selected} ${event}`);
  useEffect(() => {
    if (shown.current === `${selected} ${event}`) return;
    shown.current = `${selected} ${event}`;
    list.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [selected, event]);
  return (
    <div ref={list} className="search-results" aria-busy={!isCurrent}>
      <ul aria-label="Search results">
        {sessions.map((found) => (
          <ResultGroup
            key={found.session.id}
            found={found}
            current={found.session.id === selected ? stops[position] : undefined}
          />
        ))}
      </ul>
      {total > sessions.length && (
        <Button small className="search-more" onClick={onMore}>
          Show more sessions
        </Button>
      )}
    </div>
  );
}

function NothingFound({ params }: { readonly params: Params }): ReactNode {
  const isFiltered = Object.values(filterQuery(params)).some(Boolean);
  const everywhere = <Button onClick={() => navigate(href([], { q: params.q }))}>Search all sessions</Button>;
  return (
    <>
      <Empty icon={SearchX} title="Nothing found" action={isFiltered && everywhere}>
        {isFiltered ? 'Only the sessions that fit the filters were searched.' : 'Try fewer words, or their beginnings.'}
      </Empty>
      <OperatorHint />
    </>
  );
}
