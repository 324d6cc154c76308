import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Session } from '../../shared/sessions.ts';
import type { Recoverable } from '../../shared/store.ts';
import { api, unwrap } from '../api/client.ts';
import { useStudy } from '../api/queries.ts';
import { Badge, type Tone } from '../ui/Badge.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { createStore } from '../ui/store.ts';
import { Contents } from './Contents.tsx';

const TONES = { yes: 'green', partly: 'amber', no: undefined } satisfies Record<
  Recoverable['answer'],
  Tone | undefined
>;

/** It stays open from one session to the next, for comparing them. */
const isOpen = createStore(false);

export function SessionStore({ session }: { readonly session: Session }): ReactNode {
  const open = isOpen.use();
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <section className="card store-panel" aria-label="What is in the store">
      <button type="button" className="row store-toggle" aria-expanded={open} onClick={() => isOpen.set(!open)}>
        <Chevron className="muted" /> What is in the store
        {!open && <span className="muted truncate">Bytes, copies, and what can be got back</span>}
      </button>
      {open && <Measured key={session.id} session={session} />}
    </section>
  );
}

function Measured({ session: { id, revision, sourceGone } }: { readonly session: Session }): ReactNode {
  const query = useStudy(['store', id], revision, (abortable) =>
    unwrap(api.sessions[':id'].store.$get({ param: { id } }, abortable)),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="store-body" tabIndex={0}>
      <Loaded query={query}>
        {({ contents, sessions, recoverable }) => (
          <>
            <Contents
              contents={contents}
              isGone={sourceGone}
              scope={[
                sessions > 1 &&
                  `The bytes and the tokens to paste are those of ${sessions} sessions that are stored together.`,
                contents.isShared && 'Of a database or a shared file, only these records count.',
              ]}
            />
            <ul className="store-recoverable" aria-label="What can be got back">
              {recoverable.map(({ name, answer, detail }) => (
                <li key={name}>
                  <Badge tone={TONES[answer]}>{answer}</Badge>
                  <span>
                    {name} <span className="muted store-note">{detail}</span>
                  </span>
                </li>
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </div>
  );
}
