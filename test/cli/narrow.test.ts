import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const TITLE = 'Plot the tides of every harbour on the north coast for March';

/** One session, and a command's lines in a pipe and at some width. util-linux's `script` gives it a real terminal. */
async function outputsOf(command) {
  const home = scratch();
  await writeSample(home, 'claude-code', [
    { kind: 'prompt', text: TITLE },
    { kind: 'reply', text: 'Plotted' },
  ]);
  const cli = commandLine(home);
  const linesAt = (columns) => {
    const line = `'${process.execPath}' '${BIN}' ${command} --home '${home}' --data-dir '${cli.dataDir}' 2>/dev/null`;
    const options = { env: cleanEnv({ NO_COLOR: '1' }), encoding: 'utf8' };
    return execFileSync('script', ['-qec', `stty cols ${columns}; ${line}`, '/dev/null'], options)
      .trimEnd()
      .split('\r\n');
  };
  return { piped: (await cli.run(command)).stdout, linesAt };
}

test.runIf(process.platform === 'linux')('a list fits its terminal, and is whole in a pipe', async () => {
  const { piped, linesAt } = await outputsOf('list');
  expect(piped).toContain(TITLE);
  expect(linesAt(200)).toEqual(piped.trimEnd().split('\n'));
  for (const columns of [100, 80, 60]) {
    const lines = linesAt(columns);
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(columns);
    expect(lines[1]).toMatch(/^[0-9a-f]{8} .*claude-code.* Plot the tides/);
  }
});

test.runIf(process.platform === 'linux')('a usage table gives up only the columns that it must', async () => {
  const { piped, linesAt } = await outputsOf('usage');
  const [heading] = piped.split('\n');
  const titlesAt = (columns) => linesAt(columns)[0].split(/ {2,}/);
  const tokens = ['Input', 'Output', 'Cache read', 'Cache write'];
  expect(titlesAt(heading.length)).toEqual(['Day', 'Sessions', ...tokens, 'Cache hits', 'Cost']);
  expect(titlesAt(heading.length - 1)).toEqual(['Day', 'Sessions', ...tokens, 'Cost']);
  expect(titlesAt(40)).toEqual(['Day', ...tokens, 'Cost']);
});
