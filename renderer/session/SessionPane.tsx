import './session.css';
import { MessageSquareOff, MessagesSquare } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { queryClient } from '../api/queries.ts';
import { type Address, navigate, sessionHref } from '../app/address.ts';
import { useCommand } from '../commands/commands.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { LateView } from '../ui/LateView.tsx';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { SessionHeader } from './SessionHeader.tsx';
import { type SessionProps, TABS } from './tabs.ts';
import { sessionQuery, useSession } from './use-session.ts';

function positionOf(tab: string | undefined): number {
  return Math.max(
    0,
    TABS.findIndex(({ id }) => id === tab),
  );
}

/** So that the answers are on their way while the window is still busy putting the last view away. */
export function prefetchSession({ path: [first, id, tab] }: Address): void {
  if (first !== 'session' || !id) return;
  void TABS[positionOf(tab)]?.prefetch?.(id);
  void queryClient.prefetchQuery(sessionQuery(id));
}

export function SessionPane({
  id,
  tab,
}: {
  readonly id: string | undefined;
  readonly tab: string | undefined;
}): ReactNode {
  const query = useSession(id);
  // The command line prints the start of an id, and all else here goes by the whole.
  const wholeId = query.data?.id;
  useEffect(() => {
    if (wholeId && wholeId !== id) navigate(location.hash.replace(/(?<=session\/)[^/?]+/, wholeId), { replace: true });
  }, [id, wholeId]);
  if (!id) return <Empty icon={MessagesSquare} title="No session is open" />;
  return (
    <Loaded query={query}>{(session) => (session ? <OpenSession session={session} tab={tab} /> : <Gone />)}</Loaded>
  );
}

function Gone(): ReactNode {
  return (
    <Empty icon={MessageSquareOff} title="This session is gone">
      It was forgotten, or deleted while Carryover had no copy, or lies in a folder that is no longer read.
    </Empty>
  );
}

function OpenSession({ session, tab }: SessionProps & { readonly tab: string | undefined }): ReactNode {
  const position = positionOf(tab);
  const current = TABS[position];
  const step = (by: number): void => navigate(sessionHref(session.id, TABS.at((position + by) % TABS.length)?.id));
  useCommand('nextTab', () => step(1));
  useCommand('previousTab', () => step(-1));
  useEffect(() => {
    document.title = `${session.title} – Carryover`;
    return () => {
      document.title = 'Carryover';
    };
  }, [session.title]);
  return (
    <>
      <SessionHeader session={session} />
      <nav className="session-tabs" aria-label="Views of the session">
        {TABS.map((entry) => (
          <a
            key={entry.id}
            href={sessionHref(session.id, entry.id)}
            aria-current={entry === current ? 'page' : undefined}
          >
            {entry.title}
            {entry.Badge && <entry.Badge session={session} />}
          </a>
        ))}
      </nav>
      <div className="session-view">
        <Boundary key={current?.id}>{current && <LateView loader={current.loader} props={{ session }} />}</Boundary>
      </div>
    </>
  );
}
