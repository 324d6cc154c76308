import { expect, test } from 'vitest';
import { SecretSurvey } from '../../main/analysis/export/secrets.ts';
import { createHider, labelledSecrets } from '../../main/analysis/redaction/known-secrets.ts';
import { prompt } from '../support/history.ts';

const PHRASE = 'correct horse battery staple';
const VALUES = [PHRASE, 'my 2 old dogs', 'Zx81kqPw77aa', 'Zx81kqPw77aaLm4Tz8Bw1Nc6Hd3J'];

const GIVEN_TO_PROGRAMS = [
  'mysql -u root -p"§" shop',
  "sshpass -p '§' ssh box",
  "curl -u 'admin:§' localhost",
  "curl -u admin:'§' localhost",
  "ssh-keygen -N '§' -f key",
  "MYSQL_PWD='§' mysql",
  "DB_PASS='§' npm start",
  "openssl enc -pass pass:'§'",
  "openssl enc -passin 'pass:§'",
  "tool --password '§'",
  "CREATE USER app IDENTIFIED BY '§';",
  "ALTER ROLE app\n  PASSWORD '§';",
];
const OTHER_SETTINGS = [
  'postgres://app:§@db/shop',
  'Authorization: Bearer §',
  '{"apiKey": "§"}',
  'PGPASSWORD=§ psql',
  'APP_KEY=§',
  'deploy --auth-token § now',
  'deploy --auth-token "§" now',
  'The password is §.',
  'The password for the router is “§”.',
  'Log in with password "§".',
  '<password>§</password>',
  'machine db\n  login app\n  password §',
  '{"auth": "§"}',
  'Cookie: theme=dark; sid=§',
  "'set-cookie': [\n  'sid=§; Path=/'\n]",
  '{ "name": "Cookie",\n  "value": "session=§" }',
  "cookies={\n'sessionid': '§'}",
  'localhost\tFALSE\t/\tFALSE\t0\tsession\t§\n',
  'The session cookie is §.',
];
const WRAPPINGS = [
  (text) => text,
  (text) => `one line\n${text}\nand another`,
  (text) => JSON.stringify({ command: text }),
  (text) => `\u001b[32m${text.slice(0, 3)}\u001b[0m${text.slice(3)}`,
];

const hiderOf = (text) => createHider(labelledSecrets([prompt(text)]));

test.each(GIVEN_TO_PROGRAMS)('a phrase is known from %j', (form) => {
  for (const wrap of WRAPPINGS)
    expect(hiderOf(wrap(form.replace('§', PHRASE)))(`I used ${PHRASE}.`)).toBe('I used [REDACTED:credential].');
});

test.each([...GIVEN_TO_PROGRAMS, ...OTHER_SETTINGS])('what an export learns from %j, a baton learns', (form) => {
  const cases = VALUES.flatMap((value) => WRAPPINGS.map((wrap) => ({ value, text: wrap(form.replace('§', value)) })));
  const hiddenInExport = cases.filter(({ value, text }) => {
    const survey = new SecretSurvey();
    survey.scan(text, 0);
    return createHider(survey.known)(value) !== value;
  });
  expect(hiddenInExport).not.toEqual([]);
  expect(hiddenInExport.filter(({ value, text }) => hiderOf(text)(value) === value)).toEqual([]);
});

test.each([
  ['Log in with Zx81kqPw7…', 'Log in with [REDACTED:secret]…'],
  ['…kqPw77aa is refused, as is correct horse…', '…[REDACTED:secret] is refused, as is [REDACTED:credential]…'],
  ['Use correct horse […] battery staple now', 'Use [REDACTED:credential] […] [REDACTED:credential] now'],
  ['Never restart postgres… it takes an hour', 'Never restart postgres… it takes an hour'],
  ['A correct horse is a staple… Zx8… and correct houses…', 'A correct horse is a staple… Zx8… and correct houses…'],
])('hides what a cut leaves of a secret, and nothing else: %s', (text, expected) => {
  const hide = hiderOf(`PGPASSWORD=Zx81kqPw77aa psql; DB_PASSWORD=postgres123 make; sshpass -p '${PHRASE}' ssh box`);
  expect(hide(text)).toBe(expected);
});

test.each(['hQzKpWmXvRtLbNcJdFs7', 'correct-horse-battery-42', 'unguessablepasswordhere9'])(
  'hides the start of %s, though it has no digit',
  (value) => {
    expect(hiderOf(`DB_PASSWORD=${value} make`)(`Use ${value.slice(0, -4)}…`)).toBe('Use [REDACTED:secret]…');
  },
);
