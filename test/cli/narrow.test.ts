import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const TITLE = 'Plot the tides of every harbour on the north coast for March';

// util-linux's `script` gives the command a real terminal.
test.runIf(process.platform === 'linux')('a list fits its terminal, and is whole in a pipe', async () => {
  const home = scratch();
  await writeSample(home, 'claude-code', [
    { kind: 'prompt', text: TITLE },
    { kind: 'reply', text: 'Plotted' },
  ]);
  const cli = commandLine(home);
  const piped = (await cli.run('list')).stdout;
  expect(piped).toContain(TITLE);
  const linesAt = (columns) => {
    const list = `'${process.execPath}' '${BIN}' list --home '${home}' --data-dir '${cli.dataDir}' 2>/dev/null`;
    const options = { env: cleanEnv({ NO_COLOR: '1' }), encoding: 'utf8' };
    return execFileSync('script', ['-qec', `stty cols ${columns}; ${list}`, '/dev/null'], options)
      .trimEnd()
      .split('\r\n');
  };
  expect(linesAt(200)).toEqual(piped.trimEnd().split('\n'));
  for (const columns of [100, 80, 60]) {
    const lines = linesAt(columns);
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(columns);
    expect(lines[1]).toMatch(/^[0-9a-f]{8} .*claude-code.* Plot the tides/);
  }
});
