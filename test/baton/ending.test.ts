import { expect, test } from 'vitest';
import { prompt, reply, section } from '../support/baton.ts';
import { batonOf, call, change, run } from '../support/baton-of-events.ts';

const ASK = prompt('Make the export keep accents.');
const FAILURE = run('npm test', 'failed', 'AssertionError: é was lost');
const WAITING = '- None was stated. The agent had answered the last request and was waiting for the user.';

const under = async (heading, ...events) => section((await batonOf(events)).markdown, heading);
const nextStep = async (...events) => (await under('Next step', ...events))[0];

test('says when a failure was not checked again after work that may have mended it', async () => {
  const failing = [
    prompt('Make the export keep accents.'),
    change('export.ts', 'latin1', 'ascii'),
    call({ action: 'shell', command: 'npm test', outcome: 'failed' }, 'AssertionError: é was lost'),
  ];
  const told = async (...later) => {
    const { markdown } = await batonOf([...failing, ...later, reply('That is all.')]);
    return [...section(markdown, 'Next step'), ...section(markdown, 'Still failing').slice(2)];
  };
  expect(await told(call({ action: 'shell', command: 'ls' }))).toEqual([
    '- None was stated. `npm test` still fails: see below.',
  ]);
  expect(await told(change('names.ts', 'strip(name)', 'name'))).toEqual([
    '- None was stated. `npm test` failed, and was not checked again after later edits: see below.',
    '  - not checked again after later edits',
  ]);
  expect((await told(call({ action: 'shell', command: 'npm run build' }))).at(-1)).toBe(
    '  - not checked again after later commands',
  );
});

test.each([
  ['a rule forbids', 'Never run `make wipe`.', 'Error: the database is locked'],
  ['a permission rule refused', '', 'Permission to use Bash with command make wipe has been denied.'],
  ['a hook refused', '', 'PreToolUse:Bash hook error: [guard.sh]: wiping is not allowed'],
  ['a rule refused, in several lines', '', 'Permission to use Bash with command cd lib\nmake wipe has been denied.'],
  ['a rule refused, as an error', '', 'Error: Permission to use Bash has been denied.'],
  ['a classifier refused', '', 'Permission for this action has been denied. Reason: it deletes data.'],
])('does not send the next agent to a command that %s', async (_why, rule, output) => {
  const { markdown } = await batonOf([
    prompt(`Fix the sum. ${rule}`),
    run('make wipe', 'failed', output),
    reply('Done.'),
  ]);
  expect(section(markdown, 'Next step')).toEqual([WAITING]);
  expect(markdown).not.toContain('unresolved');
});

test.each([
  'bash: /etc/app.conf: Permission denied',
  'Error: request blocked by CORS policy',
  'Error: permission for bucket uploads denied',
])("a program's own refusal is a failure: %s", async (output) => {
  expect(await nextStep(ASK, run('./deploy.sh', 'failed', output), reply('No luck.'))).toContain('still fails');
});

test('leads with a failure that an edit is to blame for, and with none that other work has left behind', async () => {
  const docs = run('make docs', 'failed', 'Error: sphinx is missing');
  expect(await nextStep(ASK, change('a.js', 'x()', 'y()'), FAILURE, docs, reply('So far.'))).toContain('`npm test`');
  const chapter = (name) => [
    prompt(`Write the chapter on ${name}.`),
    change(`${name}.md`, '', name),
    reply('Written.'),
  ];
  expect(await nextStep(ASK, docs, reply('It fails.'), ...chapter('setup'))).toContain('`make docs`');
  expect(await nextStep(ASK, docs, reply('It fails.'), ...chapter('setup'), ...chapter('billing'))).toBe(WAITING);
});

test('a carried failure ends when its command passes, also where the baton had to shorten that', async () => {
  const command = `cd ${'very/long/'.repeat(30)} && npm test`;
  const given = await batonOf([ASK, run(command, 'failed', 'Error: no')], {}, { id: 'ffffffffffffffff' });
  const failing = async (...events) =>
    (await batonOf([prompt(given.markdown), ...events])).markdown.includes('unresolved');
  expect([await failing(), await failing(run(command))]).toEqual([true, false]);
});

test.each([
  "Next I'll wire it into the CLI",
  "What's left is to wire the CLI",
  'The remaining step is to update the CLI',
])('takes the last words for the next step, but not the same words before more work: %s', async (words) => {
  const said = reply(`The parser is in. ${words}.`);
  expect(await nextStep(ASK, said)).toBe(`- ${words}`);
  expect(await nextStep(ASK, said, change('cli.js', 'old', 'parser'), reply('Done.'))).toBe(WAITING);
});

test.each([
  "What's left is a short module that only parses.",
  'Next, I will wait for your review.',
  'First I rename it. Next, I will update the callers.',
  'Next, I will update the callers. Shall I go ahead?',
])('takes no description or proposal for the next step: %s', async (words) => {
  expect(await nextStep(ASK, FAILURE, reply(words))).toContain('`npm test` still fails');
});

test('a failure stays on record when the user forbids running it again', async () => {
  const later = [reply('It fails.'), prompt('Mend the export. Do not run `npm test` again.'), reply('Looking.')];
  expect(await under('Still failing', ASK, FAILURE, ...later)).toEqual([expect.stringContaining('é was lost')]);
  expect(await nextStep(ASK, FAILURE, ...later)).toBe(WAITING);
});

test('an edit that a reply spells out is part of that reply', async () => {
  const edit = change('export.py', 'encode("ascii")', 'encode("utf8")');
  const spelledOut = reply(
    'export.py\n```\n<<<<<<< SEARCH\nencode("ascii")\n=======\nencode("utf8")\n>>>>>>> REPLACE\n```',
  );
  expect(await nextStep(ASK, spelledOut, edit)).toBe(WAITING);
  expect(await nextStep(ASK, reply('I will change the encoding.'), edit)).toContain('without a closing reply');
  const error = { kind: 'notice', label: 'Tests', text: 'Attempt to fix test errors?', isError: true };
  expect(await nextStep(ASK, spelledOut, edit, error)).toContain('ends on an error, `Attempt to fix test errors?`');
});

test('quotes a question with its own answer, and a request with the report on its work', async () => {
  const exchange = async (...events) =>
    (await under('Other requests', ASK, reply('Done.'), ...events, prompt('Now translate the help.'))).at(-1);
  const resumed = [prompt('Carry on.'), run('git status'), reply('One file is modified.')];
  expect(await exchange(prompt('What is left?'), reply('The changelog.'), ...resumed)).toBe('  Agent: The changelog.');
  const agreed = [prompt('yes'), change('a.js', 'x()', 'y()'), reply('Renamed.')];
  expect(await exchange(prompt('Can you rename x?'), reply('It has two callers.'), ...agreed)).toBe(
    '  Agent: Renamed.',
  );
});

test('the answer to a slash command is the latest report, unless the harness answered it', async () => {
  const notice = (label, text) => ({ kind: 'notice', label, text });
  const report = (...command) => under("The agent's latest report", ASK, reply('First.'), ...command, reply('Second.'));
  expect(await report(notice('Command', '/explain the encoder'))).toEqual(['> Second.']);
  expect(await report(notice('Command', '/model large'), notice('Command output', 'Set.'))).toEqual(['> First.']);
});
