import { join } from 'node:path';
import { sessionIdOf } from '../../main/index/session-id.ts';
import { openWindow } from './browser.ts';
import { SAMPLE_ID, writeSample } from './indexed.ts';
import { scratch } from './scratch.ts';

/** Opens one tab of a made-up Claude Code session. `prepare` can change its file before it is read. */
export async function openSession(steps, { tab = 'timeline', prepare = () => {}, ...options } = {}) {
  const home = scratch();
  const write = (all) => writeSample(home, 'claude-code', all);
  const file = join(home, '.claude/projects/-work-atlas', `${SAMPLE_ID}.jsonl`);
  await write(steps);
  prepare(file);
  const id = sessionIdOf('claude-code', SAMPLE_ID);
  const opened = await openWindow(home, options);
  const go = (address) => opened.page.goto(`${opened.server.address}#/session/${id}/${address}`);
  await go(tab);
  return { ...opened, file, write, go };
}
