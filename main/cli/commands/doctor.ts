import { formatCount, plural } from '../../../shared/format.ts';
import type { HarnessHealth } from '../../../shared/sources.ts';
import { withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { describeProblem, paint, print, printJson } from '../output.ts';

function field(name: string, values: readonly string[], style?: Parameters<typeof paint>[1]): string[] {
  return values.map((value, at) => `  ${paint((at === 0 ? name : '').padEnd(10), 'dim')}${paint(value, style)}`);
}

function describeHarness({
  name,
  enabled,
  sessions,
  roots,
  versions,
  unknownTypes,
  problems,
}: HarnessHealth): string[] {
  const found = sessions > 0 ? plural(sessions, 'session') : 'none found';
  return [
    `${paint(name, 'bold')}: ${enabled ? found : 'switched off'}`,
    ...field(
      'looked in',
      roots.map(({ path, exists }) => (exists ? path : `${path} (not there)`)),
    ),
    ...field('versions', versions.length > 0 ? [versions.join(', ')] : []),
    ...field(
      'unknown',
      unknownTypes.map(({ type, count }) => `${type} ×${formatCount(count)}`),
    ),
    ...field('problems', problems.map(describeProblem), 'yellow'),
  ];
}

export function run(options: GlobalOptions): Promise<void> {
  return withEngine(options, async (engine) => {
    const report = await engine.run('sourcesReport', null);
    const { dataDir } = engine.context.locations;
    if (options.json) return printJson({ dataDir, ...report });
    return print(
      ...report.harnesses.flatMap(describeHarness),
      '',
      'Subagents and earlier versions count as sessions here.',
      ...report.added.map(({ path, exists }) => paint(`Added: ${path}${exists ? '' : ' (not there)'}`)),
      ...report.suggested.map((path) => paint(`A WSL home that \`carryover sources add\` can read: ${path}`)),
      paint(`Data folder: ${dataDir}`),
    );
  });
}
