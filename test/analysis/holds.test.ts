import { expect, test } from 'vitest';
import { buildDropReport } from '../../main/analysis/drops/report.ts';
import { extractDurableItems } from '../../main/analysis/durable/extract.ts';
import { compaction, edit, history, prompt, reply, SESSION, shell } from '../support/history.ts';

const HOLD = "Don't change any code yet";
const FINDING = 'The orders table lacks an index. I suggest adding one.';

function stands(rule, answer, next) {
  const rules = (...events) => extractDurableItems(history(...events)).filter(({ text }) => rule.includes(text));
  const said = [prompt(`Investigate the slow query. ${rule}.`), shell('ls'), reply(answer)];
  expect(rules(...said)).toHaveLength(1);
  return rules(...said, prompt(next)).length > 0;
}

test.each([
  [HOLD, FINDING, 'OK, implement it.'],
  [HOLD, FINDING, 'Go ahead.'],
  [HOLD, FINDING, 'Sounds good, do it'],
  [HOLD, FINDING, 'Add the index.'],
  [HOLD, FINDING, "Good find. Let's make that change, but don't commit."],
  [HOLD, FINDING, 'Can you fix it?'],
  [HOLD, FINDING, 'You can edit the code now.'],
  [HOLD, FINDING, 'Forget what I said about changing code.'],
  [HOLD, `${FINDING} Shall I add the index?`, 'yes'],
  [HOLD, `${FINDING} Want me to proceed?`, 'Yes please.'],
  ["Don't edit anything yet, just diagnose", FINDING, 'Apply the fix.'],
  ['Do not make any changes for now', FINDING, 'Go ahead and implement the plan.'],
  ["Don't write any code until I approve the plan", FINDING, 'Approved.'],
  ['No code changes for now', FINDING, 'Fix it.'],
  ["For now, don't edit anything", FINDING, 'Make the changes.'],
  ['No edits yet please', FINDING, 'Proceed.'],
  ["Don't fix it yet", FINDING, 'Start coding.'],
  ["Don't commit yet", 'It is fast now.', 'Great, commit it.'],
  ["Don't push anything for now", 'It is fast now.', 'Commit and push.'],
  ["Don't commit yet", 'It is fast now. Should I commit?', 'yep'],
  ["Don't write any code yet", FINDING, 'Now write the code for option 2.'],
  ["Don't implement anything yet", FINDING, 'Now implement it, but run the tests first.'],
  ["Don't fix it yet", FINDING, "OK, fix it now. Don't wait for me."],
  [HOLD, FINDING, 'Go ahead and read the code, then change it.'],
  ["Don't commit yet", 'It is fast now.', 'Looks good to me, commit it.'],
])('"%s" ends: %s / %s', (rule, answer, next) => {
  expect(stands(rule, answer, next)).toBe(false);
});

test.each([
  [HOLD, FINDING, 'ok'],
  [HOLD, FINDING, 'Continue.'],
  [HOLD, FINDING, 'How would you implement it?'],
  [HOLD, FINDING, 'Explain how you would test and fix it.'],
  [HOLD, FINDING, 'Now explain the code.'],
  [HOLD, FINDING, 'Go ahead and read the code.'],
  [HOLD, FINDING, 'Write a plan for the index.'],
  [HOLD, FINDING, 'Make sure the index is missing.'],
  [HOLD, FINDING, 'Implement it once I have merged.'],
  [HOLD, FINDING, 'Fix it, but show me the diff first.'],
  [HOLD, FINDING, "Don't implement it."],
  [HOLD, FINDING, 'Fix the typo in the README.'],
  [HOLD, 'I will not change any code. Shall I run the profiler?', 'Go ahead.'],
  [HOLD, 'I will read the logs next.', 'Go ahead.'],
  [HOLD, FINDING, 'Write that up.'],
  [HOLD, FINDING, 'Change logs on the orders table are slow too.'],
  [HOLD, 'Is this the production database?', 'yes'],
  [HOLD, 'Should I add the index or keep looking?', 'yes'],
  ["Don't commit yet", FINDING, 'OK, implement it.'],
  ["Don't commit yet", 'Shall I add the index?', 'yes'],
  ["Don't touch the billing code for now", FINDING, 'OK, implement it.'],
  ["Don't push until I say so", FINDING, 'Push it.'],
  ['Never change code without asking', FINDING, 'OK, implement it.'],
  [HOLD, FINDING, 'Write a design doc for the index.'],
  [HOLD, FINDING, 'Add the orders table to your analysis.'],
  [HOLD, FINDING, 'Create a branch for the index work.'],
  [HOLD, FINDING, 'Implement it in a scratch file.'],
  [HOLD, FINDING, 'Your summary has the wrong table. Fix it.'],
  [HOLD, 'My plan: add an index.', 'Rewrite it.'],
  [HOLD, 'I suggest profiling the query first.', 'Go ahead.'],
  [HOLD, `${FINDING} First I will read the callers.`, 'Go ahead.'],
  [HOLD, 'Shall I update the estimate?', 'yes'],
  ["Don't push for now", FINDING, 'Push this logic down into the repository layer.'],
  ["Don't merge yet", FINDING, 'Merge them into one helper function.'],
  ["Don't release anything yet", FINDING, 'The lock is held too long. Release it.'],
  ["Don't delete anything for now", FINDING, 'Delete that comment.'],
  ["Don't change any code until I approve each change", FINDING, 'Fix it.'],
  ["Don't edit any files until I approve the diff", FINDING, 'Apply that.'],
])('"%s" stands: %s / %s', (rule, answer, next) => {
  expect(stands(rule, answer, next)).toBe(true);
});

test('a hold is lost by a compaction before the go-ahead, and by none after it', () => {
  const { compactions } = buildDropReport(
    history(
      prompt(`Investigate the slow query. ${HOLD}. Never push tags.`),
      compaction('The query is slow.'),
      reply(FINDING),
      prompt('OK, implement it.'),
      edit('db.js', 'a', 'b'),
      compaction('Changed db.js.'),
    ),
    SESSION,
  );
  expect(compactions.map(({ items }) => items.map(({ verdict, text }) => `${verdict}: ${text}`))).toEqual([
    [`dropped: ${HOLD}`, 'dropped: Never push tags'],
    ['dropped: Never push tags', 'kept: db.js'],
  ]);
});

test('a hold that is put in passing outlasts looking around, but not an edit that a later prompt leads to', () => {
  const said = [prompt('Investigate the slow query. No code changes for now.'), shell('ls'), reply(FINDING)];
  const rules = (...later) =>
    extractDurableItems(history(...said, ...later))
      .filter(({ kind, inferred }) => kind === 'constraint' && !inferred)
      .map(({ text }) => text);
  const change = edit('db.js', 'a', 'b');
  expect(rules(prompt('Explain the query.'), shell('cat db.js'))).toEqual(['No code changes for now']);
  expect(rules(change)).toEqual(['No code changes for now']);
  expect(rules(prompt('Batch the queries.'), change)).toEqual([]);
});

test('a report that nothing has changed is no hold', () => {
  const said = history(prompt('Fix the cart.'), reply('Try now.'), prompt('I reloaded. No changes yet.'), shell('ls'));
  expect(extractDurableItems(said)).toEqual([]);
});
