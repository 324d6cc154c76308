import './work.css';
import { type ReactNode, useEffect, useRef } from 'react';
import type { HandoffAt, HandoffSettings as Settings } from '../../shared/handoff-at.ts';
import { api, unwrap } from '../api/client.ts';
import { act, useLive } from '../api/queries.ts';
import { useAddress } from '../app/address.ts';
import { Setting } from '../settings/Setting.tsx';
import { Card } from '../ui/Card.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { HookRows } from './HookRows.tsx';

export function HandoffSettings(): ReactNode {
  const query = useLive(['handoff settings'], () => unwrap(api.handoff.settings.$get()));
  const card = useRef<HTMLDivElement>(null);
  const isWanted = useAddress().params.section === 'handoff' && query.isSuccess;
  useEffect(() => {
    if (isWanted) card.current?.scrollIntoView();
  }, [isWanted]);
  return (
    <div ref={card}>
      <Card
        title="Handoff"
        flush
        aside={<span className="muted">A fresh session with a brief, in place of a compaction</span>}
      >
        <Loaded query={query}>{(settings) => <Limits settings={settings} />}</Loaded>
        <HookRows />
      </Card>
    </div>
  );
}

function asHandoffAt(typed: string): HandoffAt {
  const text = typed.replace(/\s|,(?=\d{3})/g, '').toLowerCase();
  return /^\d+k?$/.test(text) ? Number(text.replace('k', '000')) : text || null;
}

function Limits({ settings }: { readonly settings: Settings }): ReactNode {
  const change = (changed: Partial<Settings>): Promise<boolean> =>
    act(unwrap(api.handoff.settings.$put({ json: { ...settings, ...changed } })));
  return (
    <>
      <Setting
        title="Hand off at"
        help="A token count, a share such as 40%, or off. Default: half the window, at most 100,000."
      >
        <Entry
          label="Hand off at"
          value={String(settings.handoffAt ?? '')}
          onChange={(typed) => change({ handoffAt: asHandoffAt(typed) })}
        />
      </Setting>
      <Setting title="Hours that a handoff waits" help="After that, no new session is given it.">
        <Entry
          label="Hours that a handoff waits"
          value={String(settings.handoffMaxAgeHours)}
          onChange={(typed) => change({ handoffMaxAgeHours: typed.trim() ? Number(typed) : undefined })}
        />
      </Setting>
    </>
  );
}

interface EntryProps {
  readonly label: string;
  readonly value: string;
  /** Says whether the value was taken. */
  readonly onChange: (typed: string) => Promise<boolean>;
}

function Entry({ label, value, onChange }: EntryProps): ReactNode {
  return (
    <input
      key={value}
      className="field figures work-entry"
      aria-label={label}
      placeholder="default"
      defaultValue={value}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      onBlur={async ({ target }) => {
        if (target.value !== value && !(await onChange(target.value))) target.value = value;
      }}
    />
  );
}
