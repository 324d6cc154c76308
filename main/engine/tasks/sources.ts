import { existsSync } from 'node:fs';
import type { SourcesReport } from '../../../shared/sources.ts';
import { harnessHealth } from '../../index/query/health.ts';
import { wslHomes } from '../../stores/wsl.ts';
import type { Context } from '../context.ts';

export async function sourcesReport(context: Context, _input: null): Promise<SourcesReport> {
  const { addedPaths, disabledHarnesses } = context.settings();
  return {
    harnesses: harnessHealth(context.index, disabledHarnesses),
    added: addedPaths.map((path) => ({ path, exists: existsSync(path) })),
    suggested: (await wslHomes(process.platform)).filter((home) => !addedPaths.includes(home)),
  };
}
