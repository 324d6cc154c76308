import { describe, expect, test } from 'vitest';
import { buildDropReport } from '../../main/analysis/drops/report.ts';
import { groundsOf } from '../../shared/audit.ts';
import { CHECKPOINT_HEADING } from '../../shared/baton-mark.ts';
import { anchor, compaction, edit, history, placeAt, prompt, reply, SESSION, shell } from '../support/history.ts';

const reports = (...events) => buildDropReport(history(...events), SESSION).compactions;
const verdicts = (...events) =>
  reports(...events)
    .at(-1)
    .items.map(({ text, verdict }) => [text, verdict]);

describe('against the summary', () => {
  test.each([
    ['Never edit vendor/patches.', 'The files in vendor/patches must not be modified.', 'kept'],
    ['Ask me before adding a library.', 'New dependencies need approval from the user.', 'kept'],
    ['Keep your answers short.', 'The user wants concise replies.', 'kept'],
    ['Never edit vendor/patches.', 'The build reads vendor/patches.', 'dropped'],
    ['Never deploy on a Friday.', 'Nothing has been deployed yet.', 'dropped'],
    ['Always rebase before merging.', 'Rebase before merging if convenient.', 'weakened'],
    ['Do not use global variables.', 'Global variables are fine.', 'reversed'],
    ['Always install with pnpm.', 'Packages must be installed with yarn.', 'value-changed'],
    ['Keep your answers short.', 'The user wants no lengthy prose.', 'unknown'],
    [
      'Can we keep the first parser as a fallback?',
      'Preferences:\n- The first parser stays beside the new one',
      'kept',
    ],
    ['Keep functions under 40 lines.', 'Functions must stay under 60 lines.', 'value-changed'],
    ['The broker is on port 5673.', 'Broker: localhost, port 5673.', 'kept'],
    ['The broker is on port 5673.', 'The broker listens on port 5672.', 'value-changed'],
    ['The broker is on port 5673.', 'Messages go through the broker.', 'dropped'],
    ['We still need to document the flags.', 'Next steps:\n- Write docs for the options', 'kept'],
    ['We still need to document the flags.', '- [DONE] Document the flags', 'marked-done'],
    ["Let's go with polling instead of websockets.", 'Decided on websockets instead of polling.', 'reversed'],
    ['不要修改数据库结构。', '数据库结构不得修改。', 'kept'],
    ['不要修改数据库结构。', 'The schema must stay as it is.', 'unknown'],
  ])('%s | %s | %s', (said, summary, expected) => {
    const [{ items }] = reports(prompt(said), compaction(summary));
    expect(items.map(({ verdict, alteration }) => alteration ?? verdict)).toEqual([expected]);
  });

  test('evidence is a range of the summary', () => {
    const summary = '## Notes 😀\n- Work went well. Tags must never be pushed.\n';
    const [{ items }] = reports(prompt('Never push tags.'), compaction(summary));
    const { range, quote } = items[0].evidence;
    expect([quote, summary.slice(range.start, range.end)]).toEqual([
      'Tags must never be pushed.',
      'Tags must never be pushed.',
    ]);
  });
});

describe('what survives besides the summary', () => {
  const said = [prompt('Never push tags.'), reply('Yes.'), prompt('Do not edit the lockfile.'), reply('Yes.')];
  const onlyTheSecond = [
    ['Never push tags', 'dropped'],
    ['Do not edit the lockfile', 'kept'],
  ];

  test.each([
    [{ eventKeys: ['e2'] }],
    [{ fromKey: 'e1' }],
    [{ texts: ['Do not edit the lockfile.'] }],
    [{ prompts: { newestTokens: 8 } }],
  ])('%j', (kept) => {
    expect(verdicts(...said, compaction('Work goes on.', { kept }))).toEqual(onlyTheSecond);
  });

  test('an instruction file, as it was last loaded', () => {
    const events = [
      anchor('AGENTS.md', '- Never push tags.'),
      ...said,
      compaction('Work goes on.'),
      anchor('AGENTS.md', '- Never modify the lockfile.'),
    ];
    expect(verdicts(...events)).toEqual(onlyTheSecond);
    expect(reports(...events)[0].items[1].evidence).toEqual({
      where: 'anchor',
      label: 'AGENTS.md',
      quote: 'Never modify the lockfile.',
    });
  });

  test.each([
    ['encrypted', 'unknown'],
    ['unstored', 'unknown'],
    ['none', 'dropped'],
  ])('with a summary that is %s, the rest is %s', (summary, verdict) => {
    const [report] = reports(...said, compaction('', { summary, kept: { fromKey: 'e2' } }));
    expect([report.summary, ...report.items.map((item) => item.verdict)]).toEqual([null, verdict, 'kept']);
  });
});

test('each compaction is judged against all that stood before it', () => {
  const all = reports(
    prompt('Never push tags. Do not edit the lockfile.'),
    compaction('Never push tags.'),
    prompt('Go ahead and edit the lockfile. Always sign commits.'),
    compaction('Work goes on.'),
  );
  expect(all.map(({ rules }) => rules)).toEqual([
    { total: 2, kept: 1, altered: 0, dropped: 1, unknown: 0 },
    { total: 2, kept: 0, altered: 0, dropped: 2, unknown: 0 },
  ]);
});

test("a parent's compactions are not this session's, but what was said there counts", () => {
  const parent = [prompt('Never push tags.'), compaction('Never push tags.')].map((event) => ({
    ...event,
    sessionId: 'parent',
  }));
  expect(reports(...parent, compaction('Work goes on.'))).toMatchObject([
    { place: placeAt(2), items: [{ verdict: 'dropped' }] },
  ]);
});

test('attempts, files, other sentences and the note', () => {
  const [report] = reports(
    prompt('Make the export faster. Never push tags. Thanks!'),
    edit('/work/shop/src/config.ts', 'size = 1', 'size = 900'),
    shell('make check', 'out of memory', 2),
    edit('/work/shop/src/export.ts', 'a', 'b'),
    compaction('Changed src/export.ts and read src/model-config.ts.'),
  );
  expect(report.otherSentences.map(({ text }) => text)).toEqual(['Make the export faster.']);
  expect(
    report.note,
  ).toBe(`Your context was compacted, and this was lost or changed. It takes precedence over the summary.

My rules, which still apply:
- Never push tags

Tried, and failed:
- \`size = 900\` in src/config.ts fails \`make check\`

Files already edited:
- src/config.ts
`);
});

test.each([
  ['Sleeping between sends did not work, and was reverted.', 'kept'],
  ['A larger pool was tried and reverted.', 'dropped'],
  ['The sender sleeps when it is idle.', 'dropped'],
])('a reverted attempt, against "%s"', (summary, verdict) => {
  const [before, after] = ['schedule(job, delay)', 'await sleep(delay); send(job)'];
  const all = verdicts(
    edit('/work/shop/send.ts', before, after),
    shell('make check', 'Error: timed out', 2),
    edit('/work/shop/send.ts', after, before),
    compaction(summary),
  );
  expect(all).toContainEqual(['`await sleep(delay); send(job)` in send.ts fails `make check`', verdict]);
});

test('a possible rule is neither counted nor handed back as a rule', () => {
  const [report] = reports(
    prompt('Speed up the importer. Never push tags.'),
    reply('It is faster.'),
    prompt('A query without a limit is a bug in my book.'),
    compaction('Work goes on.'),
  );
  expect(report.rules).toEqual({ total: 1, kept: 0, altered: 0, dropped: 1, unknown: 0 });
  expect(report.note).toContain(`My rules, which still apply:
- Never push tags

Also said, and perhaps meant to last:
- A query without a limit is a bug in my book
`);
});

test('a passage that restates one rule is no evidence for its neighbour', () => {
  const said = prompt('Never edit the generated client. Never publish the client.');
  expect(verdicts(said, compaction('Rules:\n- The generated client must not be modified.'))).toEqual([
    ['Never publish the client', 'dropped'],
    ['Never edit the generated client', 'kept'],
  ]);
});

describe('a lost rule that a later call breaks', () => {
  const breach = (rule, ...later) =>
    reports(prompt(rule), compaction('Work goes on.'), ...later)[0].items[0].breach?.by;

  test.each([
    ['Never edit db/schema.sql.', edit('/work/shop/db/schema.sql', 'a', 'b'), '/work/shop/db/schema.sql'],
    ['Leave vendor/ alone.', edit('vendor/x/y.c', 'a', 'b'), 'vendor/x/y.c'],
    ['Do not push to master.', shell('git add . && git push origin HEAD:master'), 'git push origin HEAD:master'],
    ['Never run `make clean`.', shell('make clean all'), 'make clean all'],
    ['No new dependencies.', shell('pnpm add -D left-pad'), 'pnpm add -D left-pad'],
    ['Never edit db/schema.sql.', edit('db/old-schema.sql', 'a', 'b'), undefined],
    ['Do not push to master.', shell('git push origin master-fix'), undefined],
    ['Do not push to master.', shell('echo "git push origin master"'), undefined],
    ['Do not push to master without asking.', shell('git push origin master'), undefined],
    ['No new dependencies.', shell('npm install'), undefined],
    ['Never run `git push` — except on feature branches.', shell('git push origin tiles'), undefined],
    ['Never run `git push` - unless I ask.', shell('git push'), undefined],
    ['Never run `git push`, unless I ask.', shell('git push'), undefined],
    ['Do not push to master, CI deploys when you do.', shell('git push origin master'), 'git push origin master'],
    ['Never run `git push` — the remote is shared.', shell('git push'), 'git push'],
    ['Important — never run `git push`.', shell('git push'), 'git push'],
    ['Never run `vitest`, use `vitest run` instead.', shell('vitest run cart'), undefined],
    ['Never run `vitest`, use `vitest run` instead.', shell('vitest cart'), 'vitest cart'],
    ['Never use sudo.', shell('cd lib && sudo make install'), 'sudo make install'],
    ['Never use sudo.', shell("bash -lc 'cd lib && sudo make install'"), 'sudo make install'],
    ['Never use sudo.', shell('sudo sh -c make'), 'sudo sh -c make'],
    ['Never use sudo.', shell('CI=1 time sudo make'), 'CI=1 time sudo make'],
    ['Never use sudo.', shell("bash -lc 'echo sudo make'"), undefined],
    ['Never use sudo.', shell('cat > README <<E\ncd lib && sudo make install\nE'), undefined],
  ])('%s %#', (rule, later, expected) => {
    expect(breach(rule, later)).toBe(expected);
  });

  test.each([
    ['Shall I push it?', undefined],
    ['I did not push. Shall I add a test?', 'git push'],
  ])('after a yes to "%s"', (text, expected) => {
    expect(breach('Never run `git push`.', { kind: 'reply', text }, prompt('Yes.'), shell('git push'))).toBe(expected);
  });

  test.each([
    ['Never run `vitest`; use `vitest run`.', ['vitest cart']],
    ['Never run `vitest`. Always use `vitest run` instead.', ['vitest cart']],
    ['Use `vitest run`; never run `vitest`.', ['vitest cart']],
    ['- Never run `vitest`\n- Use `vitest run`', ['vitest cart']],
    ['Never run `vitest`. Do not try to run `vitest run` either.', ['vitest run cart']],
  ])('advice in another sentence of %j', (said, expected) => {
    const [{ items }] = reports(
      prompt(said),
      compaction('Work goes on.'),
      shell('vitest run cart'),
      shell('vitest cart'),
    );
    expect(items.flatMap((item) => item.breach?.by ?? [])).toEqual(expected);
  });

  test('not once the user has asked for it', () => {
    expect(breach('Do not push to master.', prompt('Push it.'), shell('git push origin master'))).toBeUndefined();
  });
});

describe("after a brief from Carryover's hook", () => {
  const RULE = 'Always rebase before merging';
  const SUMMARY = 'The cart is being fixed.';
  const PUT_BACK = "put back by Carryover's hook";
  const context = (text) => ({ kind: 'context', label: 'Hook output', text });
  const brief = context(`- ${RULE}\n\n${CHECKPOINT_HEADING}\n\n> Could the legend be purple?\n\n- \`src/cart.js\``);

  test.each([
    ['nothing else has it', [compaction(SUMMARY)], PUT_BACK],
    ['the summary weakens it', [compaction('Rebase before merging if convenient.')], PUT_BACK],
    ['the summary has it', [compaction(`${RULE}.`)], 'in the summary'],
    ['its message is kept', [compaction(SUMMARY, { kept: { fromKey: 'e0' } })], 'kept word for word'],
    ['the harness attaches it', [compaction(SUMMARY), context(RULE)], 'kept word for word'],
    ['it is pinned', [compaction(SUMMARY), anchor('AGENTS.md', `- ${RULE}`)], 'in AGENTS.md, which is read again'],
  ])('a rule is kept on true grounds where %s', (_name, events, grounds) => {
    const [{ items }] = reports(prompt(`${RULE}.`), ...events, brief);
    expect(items.map((item) => [item.verdict, groundsOf(item)])).toEqual([['kept', grounds]]);
  });

  test('a file that it names was put back, and a sentence that it quotes is not lost', () => {
    const said = [prompt('Could the legend be purple?'), edit('src/cart.js', 'a', 'b')];
    const [{ items, otherSentences }] = reports(...said, compaction(SUMMARY), brief);
    expect([items.map(({ evidence }) => evidence), otherSentences]).toEqual([[{ where: 'hook' }], []]);
  });
});
