import { expect, test } from 'vitest';
import { digestOf } from '../../main/baton/checkpoint/digest.ts';
import { NO_MARKS } from '../../shared/audit.ts';
import { edit, prompt, reply, repository, section, sessionWith, shell } from '../support/baton.ts';
import { batonOf, change } from '../support/baton-of-events.ts';
import { PASSWORD } from '../support/secrets.ts';

test('takes out a password that only another event names as one, from the baton, its items and the ledger', async () => {
  const { folder } = repository({ 'db.js': `function open() {\n  return connect('app', '${PASSWORD}');\n}\n` });
  const { engine, id } = await sessionWith(
    [
      prompt(`Connect with ${PASSWORD} and count the rows. Never print ${PASSWORD} in a log.`),
      shell('cat .env', `DB_PASSWORD=${PASSWORD}`),
      edit('db.js', 'return null;', `return connect('app', '${PASSWORD}');`),
      shell('npm test', `Error: login refused for app/${PASSWORD}`, 1),
      reply(`The database refuses ${PASSWORD}.`),
    ],
    { cwd: folder },
  );
  const { baton, ledger } = await engine.run('batonWithLedger', { id });
  expect(section(baton.markdown, "The user's rules")).toEqual(['- Never print [REDACTED:secret] in a log']);
  expect(ledger.files[0].symbols[0].code).toBe("function open() {\n  return connect('app', '[REDACTED:secret]');\n}");
  expect(JSON.stringify([baton, ledger])).not.toContain(PASSWORD);
});

test('takes it out of a checkpoint too', () => {
  const sessionId = '0a1b2c3d4e5f6a7b';
  const tool = { name: 'Bash', action: 'shell', command: 'cat .env', outcome: 'ok' };
  const bodies = [prompt(`Connect with ${PASSWORD}.`), { kind: 'tool', tool, text: `DB_PASSWORD=${PASSWORD}` }];
  const events = bodies.map((body, seq) => ({ ...body, seq, key: `${seq}`, at: null, sessionId }));
  const digest = digestOf({ sessionId, cwd: null, marks: NO_MARKS, events });
  expect(digest.checkpoint.goal).toBe('Connect with [REDACTED:secret].');
  expect(JSON.stringify(digest)).not.toContain(PASSWORD);
});

const TASK = prompt('Connect the billing service to staging.');
const WORK = [change('db.js', 'a', 'b'), reply('Connected.')];
const LATER = Array.from({ length: 70 }, (_, n) => [prompt(`Add paging to endpoint ${n}.`), ...WORK]).flat();

test.each([
  ['What is the password for the staging database?', 'Tr0ub4dor&3xK'],
  ['What is your sudo password?', 'hunter2'],
  ['What is the API key?', '9f8a7b6c5d4e3f2a1b0c9d8e7f6a5b4c'],
  ['I need the root password to go on. What is it?', 'swordfish'],
  ['Please paste the value of `STRIPE_SECRET_KEY`.', 'abcd1234efgh'],
  ["The login was refused. What's the correct password?", 'Blue#Horse7', "it's `Blue#Horse7`"],
  ['What is the 2FA code?', '482913'],
])('the answer to %j is nowhere in a baton', async (question, secret, answer = secret) => {
  for (const later of [[], WORK, [...WORK, ...LATER]]) {
    const baton = await batonOf([TASK, reply(question), prompt(answer), ...later]);
    expect(baton.markdown).toContain(TASK.text);
    expect(JSON.stringify(baton)).not.toContain(secret);
  }
});

test.each([
  ['Which credentials should I use for the admin panel?', 'admin letmein'],
  ['Do you have the passphrase?', 'yes, correcthorse'],
  ['What do I type at the prompt?', 'opensesame'],
  ['Which account should I use?', 'bob pa55w0rd'],
  ['Is the default still in place?', 'no, it is hunter22 now'],
])('an answer that may hold a credential is not kept with its question: %s', async (question, answer) => {
  const { markdown } = await batonOf([TASK, reply(question), prompt(answer), ...WORK, ...LATER]);
  expect(markdown).not.toContain(answer);
});

test('a password that was given in answer is taken out where it is repeated', async () => {
  const { markdown } = await batonOf([
    TASK,
    reply('What is your sudo password?'),
    prompt('hunter2'),
    change('db.js', 'a', 'b'),
    reply('hunter2 works.'),
  ]);
  expect(markdown).toContain('[REDACTED:credential] works.');
  expect(markdown).not.toContain('hunter2');
});

test('a yes to a question about passwords is carried', async () => {
  const { markdown } = await batonOf([TASK, reply('Should I hash the password?'), prompt('yes'), ...WORK]);
  expect(section(markdown, 'Decisions')).toEqual(['- Asked "Should I hash the password?", the user said: yes']);
});

test('a secret whose label is on the line before is taken out of a quoted request', async () => {
  const request = "Fix the login, which sends\n'set-cookie': [\n  'sid=abc123; Path=/',\n  'auth=def456; Path=/'\n]";
  const { markdown } = await batonOf([{ kind: 'prompt', text: request }]);
  expect(markdown).toContain(">   'sid=[REDACTED:cookie]; Path=/',\n>   'auth=[REDACTED:cookie]; Path=/'");
  expect(markdown).not.toMatch(/abc123|def456/);
});

test('a command that follows the word password stays in the rules', async () => {
  const said = 'Fix the login. Password: `npm run reset-db` prints it. Always run `npm run reset-db` before the tests.';
  const { markdown } = await batonOf([prompt(said), reply('Looking.')]);
  expect(section(markdown, "The user's rules")).toContain('- Always run `npm run reset-db` before the tests');
  expect(markdown).not.toContain('REDACTED');
});
