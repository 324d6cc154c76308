import './archive.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type ArchiveStatus,
  describeDamaged,
  describeOverCap,
  ofWhichRecovered,
  type ArchiveSettings as Settings,
} from '../../shared/archive.ts';
import { formatBytes, plural } from '../../shared/format.ts';
import { useOverview } from '../api/overview.ts';
import { Setting } from '../settings/Setting.tsx';
import { positiveNumber, SettingField } from '../settings/SettingField.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { ExpiryLine, useExpiries } from './Expiries.tsx';
import { changeArchiveSettings, useArchive } from './use-archive.ts';

export function ArchiveSettings(): ReactNode {
  const expiries = useExpiries();
  return (
    <Card title="Archive" flush>
      <Loaded query={useArchive()}>{(status) => <Choices status={status} />}</Loaded>
      {expiries.map((expiry) => (
        <ExpiryLine key={expiry.harness} expiry={expiry} />
      ))}
    </Card>
  );
}

function helpFor({ settings, offByEnvironment, kept, bytes, recovered }: ArchiveStatus): string {
  if (offByEnvironment) return 'Switched off on this machine by CARRYOVER_ARCHIVE.';
  const holds = `${plural(kept, 'session')} in ${formatBytes(bytes)}${ofWhichRecovered(recovered)}.`;
  return settings.enabled === null
    ? `${holds} Until you choose, only the background service and the index and watch commands make copies.`
    : `${holds} Switching off removes none.`;
}

function Choices({ status }: { readonly status: ArchiveStatus }): ReactNode {
  const { settings, offByEnvironment } = status;
  const overview = useOverview().data;
  const change = (changed: Partial<Settings>): Promise<boolean> => changeArchiveSettings(() => changed);
  const isOn = settings.enabled === true && !offByEnvironment;
  return (
    <>
      <Setting title="Keep copies of sessions" help={helpFor(status)}>
        <input
          type="checkbox"
          aria-label="Keep copies of sessions"
          checked={isOn}
          disabled={offByEnvironment}
          onChange={(event) => change({ enabled: event.target.checked })}
        />
      </Setting>
      {status.damaged.map((path) => (
        <Setting key={path} title="Damaged archive" help={describeDamaged(path)} />
      ))}
      {isOn && (
        <>
          <Setting
            title="Size cap"
            help={
              status.overCap > 0
                ? `Reached: ${describeOverCap(status.overCap)}.`
                : 'At the cap, copying stops. Nothing is evicted.'
            }
          >
            <SettingField
              label="Size cap in gigabytes"
              value={settings.maxGigabytes}
              parse={positiveNumber}
              expected="Expected a number above 0, such as 10 or 0.5"
              onChange={(maxGigabytes) => change({ maxGigabytes })}
            />
            <span className="archive-unit">GB</span>
          </Setting>
          <Setting
            title="Age limit"
            help="Sessions idle for longer are not copied, and lose the copy that they have. One that exists nowhere else stays until you forget it."
          >
            <SettingField
              label="Age limit in days"
              value={settings.maxAgeDays}
              placeholder="none"
              parse={asDays}
              expected="Expected a whole number above 0, or nothing for no limit"
              onChange={(maxAgeDays) => change({ maxAgeDays })}
            />
            <span className="archive-unit">days</span>
          </Setting>
          <Exclusions
            title="Harnesses to leave out"
            choices={overview?.harnesses.map(({ id, name }) => [id, name]) ?? []}
            list="excludedHarnesses"
            settings={settings}
          />
          <Exclusions
            title="Projects to leave out"
            choices={overview?.projects.map(({ path, name }) => [path, name]) ?? []}
            list="excludedProjects"
            settings={settings}
          />
        </>
      )}
    </>
  );
}

function asDays(typed: string): number | null | undefined {
  if (typed === '') return null;
  const days = positiveNumber(typed);
  return Number.isSafeInteger(days) ? days : undefined;
}

interface ExclusionProps {
  readonly title: string;
  readonly choices: readonly (readonly [value: string, label: string])[];
  readonly list: 'excludedHarnesses' | 'excludedProjects';
  readonly settings: Settings;
}

function Exclusions({ title, choices, list, settings }: ExclusionProps): ReactNode {
  const labels = new Map(choices);
  const chosen = settings[list];
  const others = choices.filter(([value]) => !chosen.includes(value));
  const setExcluded = (value: string, isExcluded: boolean): void =>
    void changeArchiveSettings((current) => ({
      [list]: [...current[list].filter((other) => other !== value), ...(isExcluded ? [value] : [])],
    }));
  return (
    <Setting title={title} help="Their copies are removed where the harness still has the session.">
      <div className="archive-exclusions">
        {chosen.map((value) => (
          <Button
            key={value}
            small
            aria-label={`Keep ${labels.get(value) ?? value} again`}
            onClick={() => setExcluded(value, false)}
          >
            {labels.get(value) ?? value}
            <X />
          </Button>
        ))}
      </div>
      <Menu
        trigger={
          <Button aria-label={`Add to ${title}`} disabled={others.length === 0}>
            Add…
          </Button>
        }
      >
        {others.map(([value, label]) => (
          <MenuItem key={value} onSelect={() => setExcluded(value, true)}>
            {label}
          </MenuItem>
        ))}
      </Menu>
    </Setting>
  );
}
