import { join } from 'node:path';
import { openWindow } from './browser.ts';
import { commandLine } from './cli.ts';
import { SAMPLE_ID, writeSample } from './indexed.ts';
import { scratch } from './scratch.ts';

/** Opens one tab of a made-up Claude Code session. `prepare` can change its file before it is read. */
export async function openSession(steps, { tab = 'timeline', prepare = () => {}, ...options } = {}) {
  const home = scratch();
  const write = (all) => writeSample(home, 'claude-code', all);
  const file = join(home, '.claude/projects/-work-atlas', `${SAMPLE_ID}.jsonl`);
  await write(steps);
  prepare(file);
  const cli = commandLine(home);
  const { id } = (await cli.json('show', SAMPLE_ID)).session;
  const opened = await openWindow(home, { dataDir: cli.dataDir, ...options });
  const go = (address) => opened.page.goto(`${opened.server.address}#/session/${id}/${address}`);
  await go(tab);
  return { ...opened, file, write, go };
}
