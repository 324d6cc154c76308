import { ofWhichRecovered } from '../../../shared/archive.ts';
import { formatBytes, formatCount, plural } from '../../../shared/format.ts';
import { ARCHIVE_STAGE } from '../../engine/stages.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { changeSettings } from '../../user/settings.ts';
import { archiveNotes, WHEN_COPIES_ARE_MADE } from '../archive-notes.ts';
import { withEngine, withProgress } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson } from '../output.ts';

export function run(options: GlobalOptions, choice?: string): Promise<void> {
  return withEngine(options, async (engine) => {
    const { dataDir } = engine.context.locations;
    if (choice) changeSettings(dataDir, ({ archive }) => ({ archive: { ...archive, enabled: choice === 'on' } }));
    await withProgress(engine, () => engine.indexer.runStages([ARCHIVE_STAGE]));
    const status = await engine.run('archiveStatus', null);
    const expiries = await engine.run('expiries', null);
    if (options.json) return printJson({ ...status, expiries });
    const { enabled } = status.settings;
    const state =
      enabled === null ? 'not decided; only `carryover index` and `watch` keep copies' : enabled ? 'on' : 'off';
    const lines = [
      `The archive is ${status.offByEnvironment ? 'off, by CARRYOVER_ARCHIVE' : state}.`,
      `${status.path}: ${formatBytes(status.bytes)}, ${plural(status.kept, 'listed session')}${ofWhichRecovered(status.recovered)}.`,
      ...(enabled ? archiveNotes(status) : []),
      ...(choice === 'on' && !status.offByEnvironment ? [WHEN_COPIES_ARE_MADE] : []),
      ...expiries.map(
        ({ harness, days, dueSoon, offer, settingsPath }) =>
          `${harnessNamed(harness).name} deletes sessions after ${plural(days, 'day')}: ${formatCount(dueSoon)} within a week. To stop that, set ${offer} in ${settingsPath}.`,
      ),
    ];
    return print(...lines.map((line) => paint(line)));
  });
}
