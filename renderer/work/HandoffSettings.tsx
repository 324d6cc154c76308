import './work.css';
import { type ReactNode, useEffect, useRef } from 'react';
import {
  HANDOFF_AT_HELP,
  HANDOFF_DEFAULTS,
  type HandoffAt,
  isHandoffAt,
  type HandoffSettings as Settings,
} from '../../shared/handoff-at.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { useAddress } from '../app/address.ts';
import { revise } from '../settings/revise.ts';
import { Setting } from '../settings/Setting.tsx';
import { positiveNumber, SettingField } from '../settings/SettingField.tsx';
import { Card } from '../ui/Card.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { HookRows } from './HookRows.tsx';

function read(): Promise<Settings> {
  return unwrap(api.handoff.settings.$get());
}

function change(changed: Partial<Settings>): Promise<boolean> {
  return revise(
    read,
    () => changed,
    (json) => unwrap(api.handoff.settings.$put({ json })),
  );
}

export function HandoffSettings(): ReactNode {
  const query = useLive(['handoff settings'], read);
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

function asHandoffAt(typed: string): HandoffAt | undefined {
  const text = typed.replace(/\s|,(?=\d{3})/g, '').toLowerCase();
  const value = /^\d+k?$/.test(text) ? Number(text.replace('k', '000')) : text || null;
  return isHandoffAt(value) ? value : undefined;
}

function Limits({ settings }: { readonly settings: Settings }): ReactNode {
  return (
    <>
      <Setting
        title="Hand off at"
        help="A token count, a share such as 40%, or off. Default: half the window, at most 100,000."
      >
        <SettingField
          label="Hand off at"
          value={settings.handoffAt}
          placeholder="default"
          parse={asHandoffAt}
          expected={HANDOFF_AT_HELP}
          onChange={(handoffAt) => change({ handoffAt })}
        />
      </Setting>
      <Setting title="Hours that a handoff waits" help="After that, no new session is given it.">
        <SettingField
          label="Hours that a handoff waits"
          value={settings.handoffMaxAgeHours}
          placeholder="default"
          parse={(typed) => (typed === '' ? HANDOFF_DEFAULTS.handoffMaxAgeHours : positiveNumber(typed))}
          expected="Expected a number above 0, such as 24 or 0.5"
          onChange={(handoffMaxAgeHours) => change({ handoffMaxAgeHours })}
        />
      </Setting>
    </>
  );
}
