import { expect, test } from 'vitest';
import { prompt, repository, section, sessionWith, shell } from '../support/baton.ts';

const TRACK = ['remote add origin ../nowhere', 'update-ref refs/remotes/origin/trunk HEAD', 'branch -u origin/trunk'];
const UNBORN = 'update-ref -d HEAD';

test.each([
  ['Branch `trunk` (no commit yet)', [UNBORN]],
  ['Branch `trunk` (no commit yet)', [...TRACK, 'update-ref -d refs/remotes/origin/trunk', UNBORN]],
  ['No branch (detached HEAD)', ['checkout --detach']],
  ['Branch `fix/v1.2`', ['checkout -b fix/v1.2']],
  ['Branch `trunk` (upstream `origin/trunk`)', TRACK],
  ['Branch `trunk` (upstream `origin/trunk` is gone)', [...TRACK, 'update-ref -d refs/remotes/origin/trunk']],
  ['Branch `trunk` (upstream `origin/trunk`; this branch is ahead 1, behind 1)', [...TRACK, 'commit --amend -m Other']],
])('the working tree opens with "%s" (%#)', async (expected, commands) => {
  const { folder, git } = repository({ 'a.txt': 'a\n' });
  for (const command of commands) git(...command.split(' '));
  const { baton } = await sessionWith([prompt('Fix the sum.')], { cwd: folder });
  expect(section((await baton()).markdown, 'Working tree')[0].split(', with ')[0]).toBe(expected);
});

test('a session on a detached HEAD has its commits listed, and no branch named', async () => {
  const commit = shell('git commit -F message.txt', '[detached HEAD 1a2b3c4] Round the sum');
  const { baton } = await sessionWith([prompt('Fix the sum.'), commit], { branch: 'HEAD' });
  const { markdown } = await baton();
  expect(section(markdown, 'Working tree')).toContain('Round the sum');
  expect(markdown).not.toContain('on branch');
});
