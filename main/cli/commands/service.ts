import { UsageError } from '../../../shared/errors.ts';
import { localClock, localDay } from '../../../shared/format.ts';
import { isOutdated, type ServiceAction, type ServiceStatus } from '../../../shared/service.ts';
import { archivePath } from '../../archive/database.ts';
import { buildOnDisk } from '../../engine/build-id.ts';
import type { Locations } from '../../engine/context.ts';
import { resolveLocations } from '../../engine/locations.ts';
import { currentRuntime } from '../../engine/self-command.ts';
import { Service } from '../../engine/service/service.ts';
import { readSettings } from '../../user/settings.ts';
import { keepingNote } from '../archive-notes.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, warn } from '../output.ts';

const STATES = {
  running: 'Running',
  stopped: 'Installed, but not running. `carryover service restart` starts it',
  'not-installed': 'Not installed. `carryover service install` keeps sessions while no window is open',
  unavailable: 'Not installed, and this system has no service manager that Carryover knows',
  unknown: 'Installed, but whether it runs is unknown',
} satisfies Record<ServiceStatus['state'], string>;

export async function run(options: GlobalOptions, name: string): Promise<void> {
  if (options.demo) throw new UsageError('The demo has no service.');
  // Commander has checked it against the list.
  const action = name as ServiceAction;
  const locations = resolveLocations(options, process.env);
  const note = action === 'install' && archiveNote(locations);
  const service = new Service(locations, currentRuntime(), buildOnDisk());
  if (action !== 'status') await service[action]();
  const status = await service.status();
  await (options.json ? printJson(status) : print(...describe(status).map((line) => paint(line))));
  if (note) warn(note);
}

/** The service would say so only in a log that nobody reads. */
function archiveNote({ dataDir, archiveOff }: Locations): string | false {
  const { enabled } = readSettings(dataDir).archive;
  if (archiveOff || enabled === false) return 'The archive is off, so the service only indexes.';
  return enabled === null && keepingNote(archivePath(dataDir));
}

function describe(status: ServiceStatus): string[] {
  const { state, process: running } = status;
  if (state === 'not-installed' || state === 'unavailable') return [`${STATES[state]}.`];
  const since = running?.startedAt && Date.parse(running.startedAt);
  const facts = {
    Process: running && `${running.pid}${since ? `, since ${localDay(since)} ${localClock(since)}` : ''}`,
    Build:
      running && `${running.build ?? 'unknown'}${running.build === status.build ? '' : ` (this is ${status.build})`}`,
    Manager: status.manager,
    File: status.definition,
    Log: status.log,
    Failure: status.failure,
  };
  return [
    `${STATES[state]}.`,
    ...Object.entries(facts).flatMap(([title, fact]) => (fact ? `  ${title.padEnd(9)}${fact}` : [])),
    ...(isOutdated(status)
      ? ['It is set to another build or other folders. `carryover service install` moves it to these.']
      : []),
  ];
}
