import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const ANSWERS = [
  ['yes', 'y\n', true],
  ['Enter', '\n', false],
  ['Ctrl-C', '\x03', false],
  ['Ctrl-D', '\x04', false],
];

/** One session, and a way to run a command on it in a real terminal, which util-linux's `script` gives. */
async function oneSession() {
  const [home, cwd] = [scratch(), scratch()];
  await writeSample(home, 'claude-code', [{ kind: 'prompt', text: 'Plot the tides' }], { cwd });
  const cli = commandLine(home);
  const [{ id }] = await cli.json('list');
  async function answering(keys, name, ...rest) {
    const words = [process.execPath, BIN, name, id, ...rest, '--home', home, '--data-dir', cli.dataDir];
    const command = words.map((word) => `'${word}'`).join(' ');
    const terminal = spawn('script', ['-qec', command, '/dev/null'], { env: cleanEnv() });
    let shown = '';
    terminal.stdout.on('data', (chunk) => {
      const hadAsked = shown.includes('[y/N]');
      shown += chunk;
      if (!hadAsked && shown.includes('[y/N]')) terminal.stdin.write(keys);
    });
    await once(terminal, 'close');
    return shown;
  }
  return { cli, cwd, answering };
}

describe.runIf(process.platform === 'linux')('on a terminal', () => {
  test.each(ANSWERS)('forget asks first: %s', async (_name, keys, agrees) => {
    const { cli, answering } = await oneSession();
    expect(await answering(keys, 'forget')).toContain(agrees ? 'Forgot 1 session.' : 'Nothing was forgotten.');
    expect(await cli.json('list')).toHaveLength(agrees ? 0 : 1);
  });

  test.each(ANSWERS)('pin asks first: %s', async (_name, keys, agrees) => {
    const { cwd, answering } = await oneSession();
    const shown = await answering(keys, 'pin', 'Never round a tide');
    expect(shown).toContain(agrees ? 'Pinned 1 rule' : 'Nothing was written.');
    expect(existsSync(join(cwd, 'CLAUDE.local.md'))).toBe(agrees);
  });
});
