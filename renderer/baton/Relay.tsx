import type { ReactNode } from 'react';
import type { RelayLink } from '../../shared/session-list.ts';
import { sessionHref } from '../app/address.ts';
import type { SessionProps } from '../session/tabs.ts';
import { useNow } from '../ui/clock.ts';
import { useHarness } from '../ui/Harness.tsx';
import { RateLimitBanner } from './RateLimit.tsx';

const RECEIVERS_SHOWN = 3;

function LinkLine({ lead, link }: { readonly lead: string; readonly link: RelayLink }): ReactNode {
  return (
    <p className="muted truncate">
      {lead} {useHarness(link.harness).name}:{' '}
      <a className="link relay-link" href={sessionHref(link.id)}>
        {link.title}
      </a>
    </p>
  );
}

/** Where the session's baton came from and went, and the limit that calls for one. */
export function Relay({ session }: SessionProps): ReactNode {
  const now = useNow();
  const { from, to } = session.relay;
  return (
    <>
      {from && <LinkLine lead="Took the baton from" link={from} />}
      {!from && session.batonFrom && <p className="muted">Took the baton from a session that is not here</p>}
      {to.slice(-RECEIVERS_SHOWN).map((link) => (
        <LinkLine key={link.id} lead="Continued in" link={link} />
      ))}
      {to.length === 0 && <RateLimitBanner session={session} now={now} />}
    </>
  );
}
