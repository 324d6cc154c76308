import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnv } from './cli.ts';
import { indexHome, writeSample } from './indexed.ts';
import { put, scratch } from './scratch.ts';

export const prompt = (text) => ({ kind: 'prompt', text });
export const reply = (text) => ({ kind: 'reply', text });
export const edit = (path, before, after) => ({ kind: 'edit', path, before, after });
export const shell = (command, output = '', exitCode = 0) => ({ kind: 'shell', command, output, exitCode });

export const RULES = ['Never edit db/schema.sql', 'Do not add dependencies', 'Always keep distances in metres'];

/** One dead end, one fix, and a test that still fails. */
export const ROUTE_STORY = [
  prompt(`Short routes show the wrong length. Fix that. ${RULES[0]}. ${RULES[1]}.`),
  edit('src/route.js', 'return Math.trunc(sum);', 'return Math.ceil(sum);'),
  shell('npm test', 'AssertionError: length was 13, expected 12', 1),
  shell('git checkout -- src/route.js'),
  edit('src/route.js', 'return Math.trunc(sum);', 'return Math.round(sum);'),
  shell('npm test', 'ok'),
  reply('Fixed. I decided to round to the nearest metre because rounding up overstates short legs.'),
  prompt(`Now count the climb in the length. ${RULES[2]}.`),
  edit('src/route.js', 'sum += leg.flat;', 'sum += Math.hypot(leg.flat, leg.climb);'),
  shell('npm test', 'TypeError: climb is undefined\n    at legsOf (src/legs.js:2:9)', 1),
  reply('The climb is counted, but one test fails. Next step: give the fixtures a climb.'),
];

/** Indexes one made-up session, and gives its baton. */
export async function sessionWith(steps, { harness = 'claude-code', ...session } = {}) {
  const home = scratch();
  await writeSample(home, harness, steps, session);
  const { engine, sessions } = await indexHome(home);
  const { id } = sessions()[0];
  return {
    id,
    home,
    engine,
    baton: (choices) => engine.run('baton', { id, ...choices }),
    save: async (choices) => (await engine.run('saveBaton', { id, ...choices })).saved,
  };
}

/** The lines under a heading, without blank ones. */
export function section(markdown, heading) {
  const [, after = ''] = markdown.split(new RegExp(`^#+ ${heading}.*\\n`, 'm'));
  return after
    .split(/^(?:##+ |---$)/m)[0]
    .split('\n')
    .filter(Boolean);
}

/** A real repository with these files committed. */
export function repository(files) {
  const folder = scratch();
  const env = cleanEnv({ GIT_CONFIG_NOSYSTEM: '1' });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: folder,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  for (const [path, content] of Object.entries(files)) put(join(folder, path), content);
  git('init', '-b', 'trunk');
  git('add', '-A');
  git('commit', '-m', 'Begin');
  return { folder, git };
}

export function putProgram(path, script) {
  chmodSync(put(path, `#!/bin/sh\n${script}\n`), 0o755);
  return path;
}

/** A desktop whose terminal runs what it is given, and whose harnesses write down their folder and arguments. */
export function fakeDesktop(...programs) {
  const bin = scratch();
  const log = join(bin, 'log');
  putProgram(join(bin, 'xdg-terminal-exec'), 'exec "$@"');
  putProgram(join(bin, 'open'), 'exec "$1"');
  for (const name of programs)
    putProgram(join(bin, name), `printf '%s\\n' "$PWD" "$@" > '${log}.new'; mv '${log}.new' '${log}'`);
  return { bin, log, env: { PATH: `${bin}:/usr/bin:/bin`, DISPLAY: ':fake' } };
}
