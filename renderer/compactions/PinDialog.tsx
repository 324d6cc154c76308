import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { AuditItem } from '../../shared/audit.ts';
import { ENDED } from '../../shared/audit-wording.ts';
import { messageOf } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import type { Anchors, PinPlan } from '../../shared/pin.ts';
import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { Diff } from '../content/Diff.tsx';
import { Said } from '../content/Said.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Loading } from '../ui/Placeholder.tsx';
import { Segments } from '../ui/Segments.tsx';
import { copyText, toast } from '../ui/toast.tsx';

interface Props {
  readonly sessionId: string;
  readonly anchors: Anchors;
  readonly items: readonly AuditItem[];
  readonly onClose: () => void;
}

export function PinDialog({ sessionId, anchors, items, onClose }: Props): ReactNode {
  const texts = items.map(({ text }) => text);
  const hasEnded = items.some(({ ended }) => ended);
  const [scope, setScope] = useState<keyof Anchors>(anchors.personal ? 'personal' : 'shared');
  const [isWriting, setWriting] = useState(false);
  const route = api.sessions[':id'].pin;
  const [param, json] = [{ id: sessionId }, { texts, shared: scope === 'shared' }];
  // Never from the cache: the file is the user's, and changes without our knowing.
  const query = useQuery({
    queryKey: ['pin', sessionId, json],
    queryFn: () => unwrap(route.plan.$post({ param, json })),
    gcTime: 0,
  });
  const plan = query.error ? undefined : query.data;

  async function pin({ digest, added, file }: PinPlan): Promise<void> {
    setWriting(true);
    if (await act(unwrap(route.$post({ param, json: { ...json, digest } })))) {
      toast(`Pinned ${plural(added.length, 'rule')} to ${file}`);
      return onClose();
    }
    await query.refetch();
    setWriting(false);
  }

  const canPin = plan && plan.added.length > 0;
  return (
    <Dialog title={`Pin to ${anchors[scope]}`} wide onClose={onClose}>
      {hasEnded && (
        <p className="banner" data-tone="amber" role="alert">
          {ENDED.reason} That is a heuristic's judgement: pin it only if it still applies.
        </p>
      )}
      {anchors.personal && (
        <div className="row">
          <Segments
            label="Who it is for"
            value={scope}
            choices={[
              ['personal', 'Only me'],
              ['shared', 'Everyone on the project'],
            ]}
            onChange={setScope}
          />
        </div>
      )}
      {query.isPending && <Loading />}
      {query.error && (
        <p className="banner" data-tone="amber" role="alert">
          {messageOf(query.error)}
        </p>
      )}
      {plan && <Change plan={plan} />}
      {query.error && <Unpinned texts={texts} />}
      <div className="dialog-actions">
        {query.error && (
          <Button onClick={() => copyText(texts.map((text) => `- ${text}\n`).join(''), 'Text')}>Copy instead</Button>
        )}
        <Button onClick={onClose}>{canPin ? 'Cancel' : 'Close'}</Button>
        {canPin && (
          <Button look="primary" disabled={isWriting} onClick={() => pin(plan)}>
            {hasEnded ? 'Pin anyway' : `Pin ${plural(plan.added.length, 'rule')}`}
          </Button>
        )}
      </div>
    </Dialog>
  );
}

function Change({ plan }: { readonly plan: PinPlan }): ReactNode {
  const { path, patch, isNew, isPersonal, alreadyPinned, takesEffect } = plan;
  return (
    <div className="stack pin-change">
      {patch && (
        <>
          <p>
            {isNew ? 'Creates' : 'Adds to the end of'} <code>{path}</code>
          </p>
          <Diff edit={{ path, change: 'modify', patch }} />
          <p className="muted">
            {isPersonal
              ? 'This file is meant for you alone: see that version control ignores it.'
              : "This file is usually committed, so the whole team's agents will read it."}
          </p>
          <p>{takesEffect}</p>
        </>
      )}
      {alreadyPinned.map(({ text, file }) => (
        <p key={text}>
          <span className="muted">Already in {file}:</span> <Said text={text} />
        </p>
      ))}
    </div>
  );
}

function Unpinned({ texts }: { readonly texts: readonly string[] }): ReactNode {
  return (
    <ul className="pin-change">
      {texts.map((text) => (
        <li key={text}>
          <Said text={text} />
        </li>
      ))}
    </ul>
  );
}
