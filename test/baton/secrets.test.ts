import { expect, test } from 'vitest';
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
