import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { buildDropReport } from '../../main/analysis/drops/report.ts';
import { barChartPng } from '../../main/demo/chart.ts';
import { writeDemo } from '../../main/demo/index.ts';
import { PROJECTS } from '../../main/demo/projects.ts';
import { findHarness } from '../../main/harnesses/registry.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

// Just after midnight, when yesterday evening's sessions are closest to running into the future.
const NOW = new Date(2026, 4, 20, 0, 5).getTime();
const DAY = 86_400_000;
const STORIES = PROJECTS.flatMap(({ stories }) => stories);

async function indexDemo() {
  const home = scratch();
  await writeDemo(home, NOW);
  const index = await indexHome(home);
  return { ...index, top: index.sessions().filter(({ relation }) => relation !== 'subagent') };
}

test('every story is read back as a session of the last six weeks', async () => {
  const { top, sessions, problems } = await indexDemo();
  expect(problems()).toEqual([]);
  expect(top.map(({ harness }) => harness).sort()).toEqual(
    STORIES.map(({ harness }) => findHarness(harness)?.id ?? 'codex').sort(),
  );
  expect(new Set(top.map(({ project }) => project))).toEqual(
    new Set(PROJECTS.map(({ name }) => `/home/dev/code/${name}`)),
  );
  const isInRange = ({ startedAt, updatedAt }) =>
    Date.parse(startedAt) > NOW - 42 * DAY && Date.parse(updatedAt) <= NOW;
  expect(sessions().filter((session) => !isInRange(session))).toEqual([]);
  expect(sessions().filter(({ relation, parentId }) => relation === 'subagent' && parentId === null)).toEqual([]);
});

test('the newest session loses a rule, weakens another, and breaks the lost one', async () => {
  const { top, events } = await indexDemo();
  const showcase = top.at(-1);
  expect(showcase).toMatchObject({ title: 'Stop webhook retry storms', harness: 'claude-code', compactions: 2 });
  expect(events(showcase).find(({ kind }) => kind === 'prompt').images).toHaveLength(1);
  // The line that it changes is the seventh of the file that it read.
  expect(JSON.stringify(events(showcase).find(({ tool }) => tool?.action === 'edit'))).toContain('@@ -5,4 +5,5 @@');

  const history = events(showcase).map((event) => ({ ...event, sessionId: showcase.id }));
  const lostRules = buildDropReport(history, showcase).compactions.map(({ items }) =>
    items
      .filter(({ kind, verdict }) => kind === 'constraint' && verdict !== 'kept')
      .map(({ text, verdict, breach }) => [text, verdict, breach?.by]),
  );
  expect(lostRules).toEqual([
    [],
    [
      [expect.stringContaining('db:reset'), 'dropped', 'npm run db:reset'],
      [expect.stringContaining('X-Relay-Signature'), 'altered', undefined],
    ],
  ]);
});

test('the chart is a PNG whose rows fill its stated size', () => {
  const png = Buffer.from(barChartPng([1, 9], 5), 'base64');
  const start = png.indexOf('IDAT');
  const pixels = inflateSync(png.subarray(start + 4, start + 4 + png.readUInt32BE(start - 4)));
  expect(pixels).toHaveLength((png.readUInt32BE(16) + 1) * png.readUInt32BE(20));
  expect(new Set(pixels).size).toBe(4);
});
