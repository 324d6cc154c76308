import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sha256 } from '../../main/baton/ledger.ts';
import { startReadingTree } from '../../main/baton/tree/git.ts';
import { edit, prompt, putProgram, ROUTE_STORY, repository, section, sessionWith, shell } from '../support/baton.ts';
import { put, scratch } from '../support/scratch.ts';

const route = (step) => `import { legsOf } from './legs.js';

// Metres.
export function length(route) {
  let sum = 0;
  for (const leg of legsOf(route)) {
    ${step}
  }
  return Math.round(sum);
}

export function describe(route) {
  return 'é ' + length(route);
}
`;
const LEGS =
  'export function legsOf(route) {\n  return route.legs;\n}\n\nexport function first(route) {\n  return legsOf(route)[0];\n}\n';
const CHANGED = route('sum += Math.hypot(leg.flat, leg.climb);');

function project() {
  const made = repository({ 'src/route.js': route('sum += leg.flat;'), 'src/legs.js': LEGS, '.env': 'A=1\n' });
  put(join(made.folder, 'src/route.js'), CHANGED);
  put(join(made.folder, '.env'), 'A=plainword\n');
  return made;
}

test('shows the branch, the diff, and skeletons in which changed and failing functions stay whole', async () => {
  const { baton } = await sessionWith(ROUTE_STORY, { cwd: project().folder });
  const { markdown } = await baton();
  const tree = section(markdown, 'Working tree');
  expect(tree.slice(0, 5)).toEqual([
    'Branch `trunk`, with uncommitted changes:',
    '```text',
    ' M .env',
    ' M src/route.js',
    '```',
  ]);
  expect(tree.filter((line) => /^[+-]/.test(line))).toEqual([
    '-    sum += leg.flat;',
    '+    sum += Math.hypot(leg.flat, leg.climb);',
  ]);
  expect(section(markdown, '`src/route.js`')).toEqual([
    '```javascript',
    ...CHANGED.split('\n')
      .slice(0, 10)
      .filter((line) => line && line !== '// Metres.'),
    'export function describe(route) { … }',
    '```',
    'Folded, with lines:',
    '- `describe` 12-14; calls: length',
  ]);
  expect(section(markdown, '`src/legs.js`').slice(1, 5)).toEqual([
    ...LEGS.split('\n').slice(0, 3),
    'export function first(route) { … }',
  ]);
  expect(markdown).toContain('rehydrate');
  expect((await baton({ to: 'web' })).markdown).not.toMatch(/rehydrate|MCP/);
});

test("runs none of a repository's programs, and leaves its index alone", async () => {
  const { folder, git } = repository({
    '.gitattributes': '*.a filter=one diff=conv\n*.b filter=Two.x diff=ext\n',
    'f.a': 'old\n',
    'f.b': 'old\n',
    'same.a': 'same\n',
  });
  const traces = scratch();
  const program = (name, then = '') =>
    putProgram(join(folder, '.git', name), `touch '${traces}/${name.replace('hooks/', '')}'; ${then}`);
  const settings = {
    'core.fsmonitor': program('fsmonitor', 'exit 1'),
    'filter.one.clean': program('clean', 'cat'),
    'filter.one.smudge': program('smudge', 'cat'),
    'filter.one.required': 'true',
    'filter.Two.x.process': program('process', 'exit 1'),
    'diff.conv.textconv': program('textconv', 'cat "$1"'),
    'diff.ext.command': program('driver'),
    'diff.external': program('external'),
  };
  program('hooks/post-index-change');
  for (const [name, value] of Object.entries(settings)) git('config', name, value);
  for (const name of ['f.a', 'f.b']) put(join(folder, name), 'new\n');
  utimesSync(join(folder, 'same.a'), 1, 1);
  const index = readFileSync(join(folder, '.git/index'));

  const hunks = '@@ -1 +1 @@\n-old\n+new\n';
  expect(await (await startReadingTree(folder)).tree).toEqual({
    status: '## trunk\n M f.a\n M f.b\n',
    diffs: [
      { path: 'f.a', hunks },
      { path: 'f.b', hunks },
    ],
  });
  expect(readdirSync(traces)).toEqual([]);
  expect(readFileSync(join(folder, '.git/index'))).toEqual(index);

  // Plain git runs them all, so the check above could have failed. It gives up on our stand-in for a filter process.
  expect(() => git('status')).toThrow();
  git('config', '--unset', 'filter.Two.x.process');
  for (const args of [['status'], ['diff'], ['diff', '--no-ext-diff']]) git(...args);
  expect(readdirSync(traces).sort()).toEqual([
    'clean',
    'driver',
    'external',
    'fsmonitor',
    'post-index-change',
    'process',
    'smudge',
    'textconv',
  ]);

  git('config', 'filter.a=b.clean', 'true');
  expect(await (await startReadingTree(folder)).tree).toEqual({
    unreadable: 'it has a filter that cannot be switched off',
  });
});

test("falls back on the transcript's edits outside a repository, and reads no file outside the project", async () => {
  const [folder, outside] = [scratch(), put(join(scratch(), 'private.js'), 'const hidden = 1;\n')];
  symlinkSync(outside, join(folder, 'link.js'));
  const steps = [
    prompt('Change it.'),
    ...['link.js', outside, join('..', outside)].map((path) => edit(path, 'one()', 'two()')),
  ];
  const { markdown } = await (await sessionWith(steps, { cwd: folder })).baton();
  expect(markdown).toContain('Git could not be read: not a git repository.');
  expect(markdown).toContain('+two()');
  expect(markdown).not.toContain('hidden');
});

test("saves with a ledger, unseen by git, and keeps a parallel session's baton", async () => {
  const { folder, git } = project();
  const status = git('status', '--short');
  const one = await sessionWith(ROUTE_STORY, { cwd: folder });
  const other = await sessionWith([prompt('Draw the map.')], { cwd: folder, harness: 'codex' });
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const ownPath = `.carryover/batons/${one.id}/BATON.md`;
  expect(await one.save()).toEqual({ folder, ownPath, latestPath: '.carryover/BATON.md', warnings: [] });
  const { markdown } = await one.baton();
  const ledger = JSON.parse(read('.carryover/ledger.json'));
  expect(ledger).toMatchObject({
    format: 'carryover-ledger',
    version: 1,
    sessionId: one.id,
    batonSha256: sha256(markdown),
  });
  const file = ledger.files.find(({ path }) => path === 'src/route.js');
  expect(file.sha256).toBe(sha256(CHANGED));
  expect(file.symbols[0].calls).toEqual([{ path: 'src/legs.js', name: 'legsOf', startLine: 1 }]);
  expect(file.symbols[1]).toEqual({
    name: 'describe',
    startLine: 12,
    endLine: 14,
    folded: true,
    code: "export function describe(route) {\n  return 'é ' + length(route);\n}",
    calls: [{ path: 'src/route.js', name: 'length', startLine: 4 }],
    calledBy: [],
  });

  await other.save();
  expect([read(ownPath), read('.carryover/BATON.md')]).toEqual([markdown, (await other.baton()).markdown]);
  expect(git('status', '--short')).toBe(status);
  expect(statSync(join(folder, ownPath)).mode & 0o077).toBe(0);
});

test("never replaces the user's files or an edited baton", async () => {
  const folder = scratch();
  const { save } = await sessionWith(ROUTE_STORY, { cwd: folder });
  const mine = put(join(folder, '.carryover/BATON.md'), 'My notes');
  const saved = await save();
  expect(saved).toMatchObject({
    latestPath: null,
    warnings: [`${mine} was edited or is not Carryover's, and is left as it is.`],
  });
  const own = join(folder, saved.ownPath);
  const edited = `${readFileSync(own, 'utf8')}And one more thing.`;
  put(own, edited);
  await expect(save()).rejects.toThrow(`${own} was edited`);
  expect([mine, own].map((path) => readFileSync(path, 'utf8'))).toEqual(['My notes', edited]);
});

test.each(['.carryover', '.carryover/batons'])('does not write through a link at %s', async (path) => {
  const [folder, outside] = [scratch(), scratch()];
  mkdirSync(join(folder, path, '..'), { recursive: true });
  symlinkSync(outside, join(folder, path));
  await expect((await sessionWith(ROUTE_STORY, { cwd: folder })).save()).rejects.toThrow('is a link or a file');
  expect(readdirSync(outside)).toEqual([]);
});

test.each(['BATON.md', 'ledger.json', '.gitignore'])('does not write through a link named %s', async (name) => {
  const [folder, target] = [scratch(), join(scratch(), 'target')];
  mkdirSync(join(folder, '.carryover'));
  symlinkSync(target, join(folder, '.carryover', name));
  expect((await (await sessionWith(ROUTE_STORY, { cwd: folder })).save()).warnings).toHaveLength(1);
  expect(existsSync(target)).toBe(false);
});

test("lists the agent's commits, and says which edits came before the last", async () => {
  const { baton } = await sessionWith([
    prompt('Draw the legend.'),
    edit('legend.js', 'hide()', 'show()'),
    shell('git commit -am "Show the legend"', '[maps 1a2b3c4] Show the legend'),
    shell('git commit -am "Nothing"', 'nothing to commit', 1),
    edit('scale.js', 'miles()', 'metres()'),
  ]);
  expect(section((await baton()).markdown, 'Working tree').filter((line) => /^\w/.test(line))).toEqual([
    'Commits that the agent made, oldest first, the last on branch `maps`:',
    'Show the legend',
    'Files edited, latest first: `scale.js`, `legend.js`.',
    'From the transcript, before the last commit, newest first, the latest edits of `legend.js`:',
    'From the transcript, newest first, the latest edits of `scale.js`:',
  ]);
});
