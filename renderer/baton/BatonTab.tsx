import './baton.css';
import { type ReactNode, useState } from 'react';
import { rulesWarning } from '../../shared/baton-wording.ts';
import { messageOf } from '../../shared/errors.ts';
import { useStudy } from '../api/queries.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Button } from '../ui/Button.tsx';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { fetchBaton } from './actions.ts';
import { Controls } from './Controls.tsx';
import { choose, useChoices } from './choices.ts';
import { Items } from './Items.tsx';
import { Preview } from './Preview.tsx';

/** A dragged slider asks for a baton only where it rests. */
const SETTLE_MS = 120;

export function BatonTab({ session }: SessionProps): ReactNode {
  // The key keeps one session's baton from showing while the next one's loads.
  return <SessionBaton key={session.id} session={session} />;
}

function SessionBaton({ session: { id, revision } }: SessionProps): ReactNode {
  const choices = useChoices(id);
  const asked = { ...choices, budget: useSettled(choices.budget, SETTLE_MS) };
  // The working tree changes without the session, so each visit reads it again.
  const [visit] = useState(Date.now);
  const query = useStudy(['baton', id, asked, visit], revision, (abortable) => fetchBaton(id, asked, abortable));
  return (
    <Loaded query={query}>
      {(baton) => {
        if (baton.items.length === 0)
          return <Empty title="Nothing to hand over yet">A baton needs a request to carry on from.</Empty>;
        const { budgetNeeded } = baton.receipt.rules;
        return (
          <div className="baton" aria-busy={query.isFetching}>
            <Controls baton={baton} choices={choices} />
            {query.error && (
              <p className="banner" data-tone="red" role="alert">
                {messageOf(query.error)}
              </p>
            )}
            {budgetNeeded !== null && (
              <div className="banner" data-tone="red" role="alert">
                {rulesWarning(baton.receipt)}
                <Button small className="push-right" onClick={() => choose(id, { budget: budgetNeeded })}>
                  Raise the budget
                </Button>
              </div>
            )}
            <div className="baton-panes">
              <Items baton={baton} choices={choices} />
              <Preview baton={baton} />
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}
