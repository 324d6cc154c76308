import { expect, test } from 'vitest';
import { digestOf } from '../../main/baton/checkpoint/digest.ts';
import { NO_MARKS } from '../../shared/audit.ts';
import { edit, prompt, reply, repository, section, sessionWith, shell } from '../support/baton.ts';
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
