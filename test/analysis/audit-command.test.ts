import { expect, test } from 'vitest';
import { Transcript } from '../support/claude-store.ts';
import { commandLine } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

function sessionWith(said, summary, postTokens) {
  const home = scratch();
  const transcript = new Transcript().user(said).reply('Understood.');
  if (summary) {
    const compactMetadata = { trigger: 'auto', preTokens: 168_000, postTokens };
    transcript.line('system', {
      subtype: 'compact_boundary',
      parentUuid: null,
      logicalParentUuid: transcript.leaf,
      compactMetadata,
    });
    transcript
      .user(summary, { isCompactSummary: true })
      .call('c1', 'Bash', { command: 'git push -f' })
      .result('c1', 'ok');
  }
  transcript.save(home);
  const cli = commandLine(home);
  return (...flags) => cli.run('audit', transcript.id, ...flags);
}

test('the report in a terminal, as JSON and as a note', async () => {
  const audit = sessionWith('Tidy the cart. Never force push. Always sign commits.', 'Commits must be signed.');
  expect(await audit('--fail-on-drop')).toEqual({
    status: 3,
    stderr: '',
    stdout: `Tidy the cart. Never force push. Always sign commits.

Compaction 1 of 1  09:00 · automatic · 168k tokens before
1 of 2 rules kept.

  dropped  Never force push
           Rule · you, 09:00 · broken at 09:00 by git push -f
  kept     Always sign commits
           Rule · you, 09:00 · in the summary

  Other sentences of yours that are no longer in context
  - Tidy the cart.

Matching is heuristic. --full shows everything and the summary; --note writes what to paste back.
`,
  });
  const { status, stdout } = await audit('--json');
  expect([status, JSON.parse(stdout).compactions]).toMatchObject([
    0,
    [
      {
        summary: 'Commits must be signed.',
        items: [
          {
            kind: 'constraint',
            text: 'Never force push',
            verdict: 'dropped',
            place: { at: '2026-03-02T09:00:01.000Z' },
          },
          { kind: 'constraint', text: 'Always sign commits', verdict: 'kept' },
        ],
      },
    ],
  ]);
  expect((await audit('--note')).stdout).toContain('My rules, which still apply:\n- Never force push\n');
});

test("the size after a compaction is given as the harness's own figure", async () => {
  const audit = sessionWith('Tidy the cart.', 'The cart is being tidied.', 851);
  for (const flags of [[], ['--markdown']])
    expect((await audit(...flags)).stdout).toMatch(/168k → 851 tokens.*\n+851 is the harness's figure, which can omit/);
  expect(JSON.parse((await audit('--json')).stdout).compactions[0].tokensAfter).toBe(851);
});

test('no loss is no failure, and two formats are wrong usage', async () => {
  const audit = sessionWith('Never force push.');
  expect(await audit('--fail-on-drop')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('never compacted'),
  });
  expect((await audit('--json', '--markdown')).status).toBe(2);
});

test('session text stays text', async () => {
  const audit = sessionWith('Never show ![a](b.png) | <b>\u001b[2Jhere', 'Done.\n```\n# \u001b[31mRed');
  const [terminal, markdown] = [(await audit('--full')).stdout, (await audit('--markdown')).stdout];
  expect(terminal + markdown).not.toContain('\u001b');
  expect(markdown).toContain('| dropped | Never show !\\[a\\](b.png) \\| \\<b\\>here | Rule · you, 09:00 |');
  expect(markdown).toContain('````text\nDone.\n```\n# Red\n````');
});
